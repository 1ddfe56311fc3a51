cc_library(
    name = "cuda",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/devices:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "//src/devices",
        "//src/devices/common",
    ],
)

exports_files(["driver_api.h"])
