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
    srcs = glob(["*.c"]),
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
    ],
)
