load("//tests/support:test.bzl", "pcl_test")

# Each is made from the source that its name starts with.
MODULES = {
    "kernels.O0.spv": "--target=spirv64 -O0",
    "kernels.O2.bc": "--target=spir64 -O2 -emit-llvm",
    "kernels.O2.spv": "--target=spirv64 -O2",
    "small.32.bc": "--target=spir -O0 -emit-llvm",
    "small.32.spv": "--target=spirv32 -O0",
    "small.64.bc": "--target=spir64 -O0 -emit-llvm",
    "small.64.spv": "--target=spirv64 -O0",
}

[genrule(
    name = "make_" + module,
    srcs = [module.partition(".")[0] + ".cl"],
    outs = [module],
    cmd = "$(location @llvm//:bin/clang) -cl-std=CL3.0 -w -c %s $< -o $@" % flags,
    tools = ["@llvm//:bin/clang"],
    visibility = ["//tests:__subpackages__"],
) for module, flags in MODULES.items()]

genrule(
    name = "assemble_old_style",
    srcs = ["old_style.ll"],
    outs = ["old_style.bc"],
    cmd = "$(location @llvm//:bin/llvm-as) $< -o $@",
    tools = ["@llvm//:bin/llvm-as"],
    visibility = ["//tests:__subpackages__"],
)

filegroup(
    name = "modules",
    srcs = MODULES.keys() + ["old_style.bc"],
    visibility = ["//tests:__subpackages__"],
)

filegroup(
    name = "helpers",
    srcs = glob(["fixture.*"]),
    visibility = ["//tests/cache:__pkg__"],
)

pcl_test(
    name = "intermediate",
    srcs = glob([
        "*.c",
        "*.h",
    ]) + ["//tests/api:helpers"],
    data = [
        "kernels.cl",
        ":modules",
    ],
    deps = [
        "//:unsealed",
        "@spirv_tools//:headers",
    ],
)
