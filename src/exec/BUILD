cc_library(
    name = "exec",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//src/api:__pkg__"],
    deps = [
        "//src/base",
        "//src/devices",
        "@opencl_headers",
    ],
)
