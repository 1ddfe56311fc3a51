cc_library(
    name = "builtins",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler/support",
    ],
)
