cc_library(
    name = "vc4",
    srcs = ["generate.c"],
    hdrs = ["generate.h"],
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base/vc4",
        "//src/compiler:interface",
        "//src/compiler/targets/vc4/lower",
        "//src/compiler/targets/vc4/machine",
        "//src/compiler/vectorize",
    ],
)
