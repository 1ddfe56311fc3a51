load("//src/devices:registry.bzl", "if_device")

exports_files(["compiler.h"])

# The table's declaration, which is all that the other layers see.
cc_library(
    name = "interface",
    hdrs = ["compiler.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        "//src/base",
        "@opencl_headers",
    ],
)

cc_library(
    name = "compiler",
    srcs = ["compiler.c"],
    local_defines = if_device("cuda", ["PCL_WITH_CUDA"]),
    visibility = [
        "//:__pkg__",
        "//benchmarks:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":interface",
        "//src/compiler/frontend",
        "//src/compiler/loader",
        "//src/compiler/targets/cpu",
        "//src/compiler/targets/vc4",
    ] + if_device("cuda", ["//src/compiler/targets/ptx"]),
)

cc_library(
    name = "no_compiler",
    srcs = ["no_compiler.c"],
    visibility = ["//:__pkg__"],
    deps = [":interface"],
)
