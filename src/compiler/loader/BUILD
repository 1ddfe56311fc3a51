cc_library(
    name = "loader",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//src/compiler:__pkg__"],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "//src/compiler/targets/cpu",
    ],
)
