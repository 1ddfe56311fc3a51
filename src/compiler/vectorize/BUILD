cc_library(
    name = "vectorize",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler/passes",
        "//src/compiler/support",
    ],
)
