exports_files(["launch.h"])

# The VideoCore IV's instruction set, which its compiler target and its devices share.
cc_library(
    name = "vc4",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//src/devices/vc4:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//src/base"],
)

exports_files(["setups.h"])
