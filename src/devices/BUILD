load(":registry.bzl", "device_registry")

cc_library(
    name = "devices",
    hdrs = [
        "device.h",
        "limits.h",
        "memory.h",
    ],
    visibility = [
        ":__subpackages__",
        "//src/api:__pkg__",
        "//src/exec:__pkg__",
    ],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "@opencl_headers",
    ],
)

device_registry(
    name = "registry",
    default = [
        "cpu",
        "vc4",
    ],
    visibility = ["//src/api:__pkg__"],
)
