"""What C rules link."""

def static_libraries(cc_info):
    inputs = cc_info.linking_context.linker_inputs.to_list()
    return [library.pic_static_library or library.static_library for each in inputs for library in each.libraries]

def _pic_archives_impl(ctx):
    return [DefaultInfo(files = depset([file for each in ctx.attr.libraries for file in static_libraries(each[CcInfo])]))]

pic_archives = rule(
    _pic_archives_impl,
    doc = "One archive for each library. Without --force_pic, a library's own files are two.",
    attrs = {"libraries": attr.label_list(providers = [CcInfo])},
)
