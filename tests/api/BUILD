load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "api",
    linkopts = ["-Wl,--wrap=calloc,--wrap=realloc"],
    deps = ["//:unsealed"],
)
