# From lowered IR to instructions: selection, spilling, scheduling with register allocation, and layout.
cc_library(
    name = "machine",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//src/compiler/targets/vc4:__subpackages__"],
    deps = [
        "//src/base/vc4",
        "//src/compiler/support",
        "//src/compiler/targets/vc4/lower",
    ],
)
