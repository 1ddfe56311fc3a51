cc_library(
    name = "precompile",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__pkg__"],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "//src/compiler/passes",
        "//src/compiler/support",
        "//src/compiler/targets/cpu",
        "//src/compiler/vectorize",
    ],
)
