load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "running",
    deps = [
        "//:unsealed",
        "@opencl_headers",
    ],
)
