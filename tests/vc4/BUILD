load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "vc4",
    size = "small",
    copts = ["-frounding-math"],
    deps = [
        "//src/base",
        "//src/base/vc4",
        "//src/devices/vc4/firmware",
        "//src/devices/vc4/simulator",
    ],
)
