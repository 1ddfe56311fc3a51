"""The source of pcl_library_id: a digest of the library's compiled code, with LLVM and the builtins."""

load(":linking.bzl", "static_libraries")

def _digest(ctx, index, library):
    # One action for each, so that an edit digests only what it changed.
    digest = ctx.actions.declare_file("%s.%d.sum" % (ctx.label.name, index))
    ctx.actions.run_shell(
        command = 'b2sum <"$1" >"$2"',
        arguments = [library.path, digest.path],
        inputs = [library],
        outputs = [digest],
        mnemonic = "Digest",
        use_default_shell_env = True,
    )
    return digest

def _library_id_impl(ctx):
    merged = cc_common.merge_cc_infos(cc_infos = [library[CcInfo] for library in ctx.attr.libraries])
    digests = [_digest(ctx, index, library) for index, library in enumerate(static_libraries(merged))]
    source = ctx.actions.declare_file(ctx.label.name + ".c")
    ctx.actions.run_shell(
        command = """set -eo pipefail
            source=$1
            shift
            id=$(cat "$@" | b2sum)
            echo '#include "src/base/digest.h"' >"$source"
            echo "const pcl_digest pcl_library_id = {0x${id:0:16}, 0x${id:16:16}};" >>"$source"
        """,
        arguments = [source.path] + [digest.path for digest in digests],
        inputs = digests,
        outputs = [source],
        mnemonic = "BuildId",
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([source]))]

library_id = rule(
    _library_id_impl,
    doc = "Makes <name>.c from `libraries` and all that they depend on.",
    attrs = {"libraries": attr.label_list(providers = [CcInfo], mandatory = True)},
)
