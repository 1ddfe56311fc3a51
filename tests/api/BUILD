load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "api",
    deps = ["//:unsealed"],
)
