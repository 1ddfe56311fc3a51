# Runs a kernel in a chosen form, without the runtime, on memory between pages that fault.
cc_library(
    name = "forms",
    testonly = True,
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//src/base",
        "//src/base/vc4",
        "//src/compiler",
        "//src/devices/vc4/simulator",
    ],
)
