"""Precompiles OpenCL C with portablecl-cc."""

def _object_impl(ctx):
    arguments = ctx.actions.args()
    arguments.add_all(["--name", ctx.attr.descriptor, "-o", ctx.outputs.out])
    if ctx.attr.target:
        arguments.add("--target", ctx.attr.target)

    # Headers may be named from the repository's root too, and may be generated.
    for folder in [[ctx.label.package, folder] for folder in ctx.attr.includes] + [[]]:
        for root in [".", ctx.bin_dir.path]:
            arguments.add("-I" + "/".join([part for part in [root, ctx.label.workspace_root] + folder if part]))
    arguments.add_all(ctx.attr.copts)
    arguments.add_all(ctx.files.srcs)
    ctx.actions.run(
        executable = ctx.executable._compiler,
        arguments = [arguments],
        inputs = ctx.files.srcs + ctx.files.hdrs,
        outputs = [ctx.outputs.out],
        mnemonic = "PortableclCompile",
        progress_message = "Precompiling %s" % ctx.outputs.out.short_path,
    )

_object = rule(
    _object_impl,
    attrs = {
        "copts": attr.string_list(),
        "descriptor": attr.string(),
        "hdrs": attr.label_list(allow_files = True),
        "includes": attr.string_list(),
        "out": attr.output(),
        "srcs": attr.label_list(allow_files = True, allow_empty = False),
        "target": attr.string(),
        "_compiler": attr.label(default = "//tools:portablecl-cc", executable = True, cfg = "host"),
    },
)

def portablecl_kernels(name, srcs, hdrs = [], includes = [], copts = [], target = "", **common):
    """One program, as a library that C rules list in `deps` beside one of the archives.

    Args:
      name: of the library. The object is <name>.o, and its descriptor is portablecl_program_<name>.
      srcs: the files, which are joined in this order.
      hdrs: what they include.
      includes: folders to search, from this package.
      copts: the build options and any others of portablecl-cc's, one word each.
      target: the platform's triple, if it is not the one that the build runs on.
      **common: attributes that all rules have, such as visibility.
    """
    _object(
        name = name + "_object",
        srcs = srcs,
        out = name + ".o",
        hdrs = hdrs,
        copts = copts,
        descriptor = "".join([c if c.isalnum() else "_" for c in name.elems()]),
        includes = includes,
        target = target,
        **common
    )
    native.cc_library(name = name, srcs = [name + ".o"], linkstatic = True, alwayslink = True, **common)
