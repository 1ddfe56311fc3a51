"""A static library of one object, in which only the public API is visible.

Those symbols are protected, so a plug-in calls its own copy even if the process has another OpenCL library.
"""

load(":linking.bzl", "static_libraries")

def _sealed_archive_impl(ctx):
    archive = ctx.actions.declare_file(ctx.attr.out)
    libraries = static_libraries(ctx.attr.library[CcInfo])
    ctx.actions.run_shell(
        command = """set -e
            archive=$1 objcopy=$2 object=${1%.a}.o
            shift 2
            ld.bfd -r -o "$object" --whole-archive "$@"
            "$objcopy" --wildcard --keep-global-symbol='cl[A-Z]*' --keep-global-symbol='portablecl_*' \\
                --set-symbol-visibility='cl[A-Z]*=protected' --set-symbol-visibility='portablecl_*=protected' "$object"
            ar rcsD "$archive" "$object"
            rm "$object"
        """,
        arguments = [archive.path, ctx.file._objcopy.path] + [library.path for library in libraries],
        inputs = libraries,
        tools = [ctx.file._objcopy],
        outputs = [archive],
        mnemonic = "SealedArchive",
        use_default_shell_env = True,
    )

    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        user_link_flags = depset([archive.path, "-lm", "-pthread"]),
        additional_inputs = depset([archive]),
    )
    linking = CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))
    return [
        DefaultInfo(files = depset([archive]), data_runfiles = ctx.runfiles([archive])),
        cc_common.merge_cc_infos(cc_infos = [linking] + [headers[CcInfo] for headers in ctx.attr.headers]),
    ]

sealed_archive = rule(
    _sealed_archive_impl,
    doc = "Makes an archive of `library` and all that it depends on. C rules may list it in `deps`.",
    attrs = {
        "headers": attr.label_list(providers = [CcInfo], doc = "What dependents may include."),
        "library": attr.label(providers = [CcInfo], mandatory = True),
        "out": attr.string(mandatory = True, doc = "The file's name."),
        "_objcopy": attr.label(default = "@llvm//:bin/llvm-objcopy", allow_single_file = True),
    },
)
