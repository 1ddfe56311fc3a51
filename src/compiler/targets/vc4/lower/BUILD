# From vectorised IR to IR in which each value is one register, and each instruction nearly one operation of a QPU.
cc_library(
    name = "lower",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//src/compiler/targets/vc4:__subpackages__"],
    deps = [
        "//src/base/vc4",
        "//src/compiler/builtins",
        "//src/compiler/passes",
        "//src/compiler/support",
        "//src/compiler/targets/vc4/routines",
        "//src/compiler/vectorize",
    ],
)
