cc_library(
    name = "simulator",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = ["simulator.h"],
    ),
    hdrs = ["simulator.h"],
    visibility = [
        "//src/devices/vc4:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base",
        "//src/base/vc4",
    ],
)
