exports_files(["linked_code.c"])

cc_library(
    name = "cpu",
    srcs = glob(["**/*.c"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//src/devices:__pkg__",
        "//tests:__subpackages__",
        "//tools:__pkg__",
    ],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "//src/devices",
        "//src/devices/common",
    ],
)
