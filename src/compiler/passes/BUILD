cc_library(
    name = "passes",
    srcs = glob(["**/*.c"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler:interface",
        "//src/compiler/builtins",
        "//src/compiler/support",
    ],
)
