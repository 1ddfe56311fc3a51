cc_library(
    name = "support",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base",
        "//src/compiler/llvm",
        "@opencl_headers",
    ],
)
