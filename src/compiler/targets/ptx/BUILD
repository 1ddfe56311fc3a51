cc_library(
    name = "ptx",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler:interface",
        "//src/compiler/passes",
        "//src/compiler/support",
    ],
)
