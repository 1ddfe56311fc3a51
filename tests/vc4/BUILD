load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "vc4",
    size = "small",
    copts = ["-frounding-math"],
    deps = [
        "//src/base",
        "//src/base/vc4",
        "//src/devices/common",
        "//src/devices/vc4",
        "//src/devices/vc4/firmware",
        "//src/devices/vc4/simulator",
    ],
)

filegroup(
    name = "stand_in",
    srcs = glob(["stand_in.*"]),
    visibility = ["//tests/api:__pkg__"],
)
