exports_files(["executable.c"])

cc_library(
    name = "vc4",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/devices:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base",
        "//src/base/vc4",
        "//src/compiler:interface",
        "//src/devices",
        "//src/devices/common",
        "//src/devices/vc4/firmware",
        "//src/devices/vc4/simulator",
    ],
)
