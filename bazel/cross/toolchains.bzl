"""Clang as the C toolchain of each platform. It finds Debian's packages of their C libraries by itself."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")
load(":platforms.bzl", "PLATFORMS")

_COMPILE = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]
_LINK = [ACTION_NAMES.cpp_link_executable, ACTION_NAMES.cpp_link_dynamic_library]
_COMPILE_FLAGS = ["-O2", "-DNDEBUG", "-ffunction-sections", "-fdata-sections", "-Wno-unused-command-line-argument"]

def _flags(actions, flags):
    return flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])

def _config_impl(ctx):
    platform = PLATFORMS[ctx.attr.cpu]
    llvm = ctx.attr.llvm_prefix + "/bin/"
    tools = {name: llvm + "llvm-" + name for name in ["ar", "nm", "objcopy", "objdump", "strip"]}
    tools.update(gcc = llvm + "clang", cpp = llvm + "clang-cpp", gcov = llvm + "llvm-cov", ld = llvm + "ld.lld")
    if platform.tools:
        tools["ld"] = "/usr/bin/%sld.bfd" % platform.tools
    flags = ["--target=" + platform.target] + platform.flags
    if platform.needs_sysroot:
        # Bazel analyses every toolchain of the suite, so it is left to Clang to complain.
        flags.append("--sysroot=" + ctx.attr.sysroot if ctx.attr.sysroot else "--set-PORTABLECL_SYSROOT-to-the-folder-of-the-SDK")
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = ctx.attr.cpu,
        host_system_name = "local",
        target_system_name = platform.target,
        target_cpu = ctx.attr.cpu,
        target_libc = "unknown",
        compiler = "clang",
        abi_version = "unknown",
        abi_libc_version = "unknown",
        cxx_builtin_include_directories = ["/"],
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        features = [
            feature(name = "supports_pic", enabled = True),
            feature(name = "default_compile_flags", enabled = True, flag_sets = [
                _flags(_COMPILE, flags + _COMPILE_FLAGS),
                _flags(_LINK, flags + ["-fuse-ld=lld"] + platform.link_flags),
            ]),
        ],
    )

_config = rule(
    _config_impl,
    attrs = {"cpu": attr.string(), "llvm_prefix": attr.string(), "sysroot": attr.string()},
    provides = [CcToolchainConfigInfo],
)

def cross_toolchains(name, llvm_prefix, sysroot):
    """Makes a suite with a toolchain for each platform."""
    native.filegroup(name = "nothing")
    files = {kind + "_files": ":nothing" for kind in ["all", "compiler", "dwp", "linker", "objcopy", "strip"]}
    for cpu in PLATFORMS:
        _config(name = cpu + "_config", cpu = cpu, llvm_prefix = llvm_prefix, sysroot = sysroot)
        native.cc_toolchain(name = cpu, toolchain_config = cpu + "_config", **files)
    native.cc_toolchain_suite(name = name, toolchains = {cpu: cpu for cpu in PLATFORMS}, visibility = ["//visibility:public"])
