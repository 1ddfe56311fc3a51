"""A static library of one object, in which only the public API is visible.

Those symbols are protected, so a plug-in calls its own copy even if the process has another OpenCL library.
"""

load(":linking.bzl", "static_libraries")

_SEAL = """set -e
    archive=$1 ar=$2 linker=$3 objcopy=$4 object=${1%%.a}.o
    shift 4
    "$linker" -r -o "$object" --whole-archive "$@"
    "$objcopy" --wildcard --keep-global-symbol='cl[A-Z]*' --keep-global-symbol='portablecl_*' %s "$object"
    "$ar" rcsD "$archive" "$object"
    rm "$object"
"""

# On POWER this would erase the offset of each function's local entry, so there the compiler protects them.
_PROTECT = "--set-symbol-visibility='cl[A-Z]*=protected' --set-symbol-visibility='portablecl_*=protected'"

# Only ELF objects can be linked into one reliably. The others stay apart, and their pcl_ symbols visible.
_JOIN = '"$2" qcsDL "$1" "${@:5}"'

_MODE = "//command_line_option:compilation_mode"
_COPT = "//command_line_option:copt"
_INLINING = "-fno-semantic-interposition"

# For workspaces that do not read our .bazelrc. Here it changes nothing, so nothing is built twice.
def _optimised_impl(settings, _attributes):
    return {_MODE: "opt", _COPT: settings[_COPT] + ([] if _INLINING in settings[_COPT] else [_INLINING])}

_optimised = transition(implementation = _optimised_impl, inputs = [_COPT], outputs = [_MODE, _COPT])

def _sealed_archive_impl(ctx):
    archive = ctx.actions.declare_file(ctx.attr.out)
    libraries = static_libraries(ctx.attr.library[0][CcInfo])
    toolchain = ctx.attr._toolchain[cc_common.CcToolchainInfo]
    system = toolchain.target_gnu_system_name
    is_windows = "mingw" in system
    ctx.actions.run_shell(
        command = _JOIN if is_windows or "apple" in system else _SEAL % ("" if "powerpc" in system else _PROTECT),
        arguments = [archive.path, toolchain.ar_executable, toolchain.ld_executable, ctx.file._objcopy.path] +
                    [library.path for library in libraries],
        inputs = libraries,
        tools = depset([ctx.file._objcopy], transitive = [toolchain.all_files]),
        outputs = [archive],
        mnemonic = "SealedArchive",
        use_default_shell_env = True,
    )

    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        user_link_flags = depset([archive.path, "-lm", "-lsynchronization" if is_windows else "-pthread"]),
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
        "library": attr.label(providers = [CcInfo], mandatory = True, cfg = _optimised),
        "out": attr.string(mandatory = True, doc = "The file's name."),
        "_allowlist_function_transition": attr.label(default = "@bazel_tools//tools/allowlists/function_transition_allowlist"),
        "_objcopy": attr.label(default = "@llvm//:bin/llvm-objcopy", allow_single_file = True),
        "_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
)
