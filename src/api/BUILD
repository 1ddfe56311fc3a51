cc_library(
    name = "api",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//:__pkg__"],
    deps = [
        "//include",
        "//src/base",
        "//src/compiler:interface",
        "//src/devices",
        "//src/devices:registry",
        "//src/exec",
        "@opencl_headers",
    ],
)
