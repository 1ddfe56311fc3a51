exports_files([
    "launch.h",
    "printf_records.h",
])

cc_library(
    name = "base",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkopts = [
        "-lm",
        "-pthread",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        "//include",
        "@opencl_headers",
        "@xxhash",
    ],
)
