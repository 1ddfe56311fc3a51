load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "base",
    size = "small",
    deps = [
        "//src/base",
        "//src/base:other_systems",
    ],
)
