"""What C rules link."""

def static_libraries(cc_info):
    inputs = cc_info.linking_context.linker_inputs.to_list()
    return [library.pic_static_library or library.static_library for each in inputs for library in each.libraries]
