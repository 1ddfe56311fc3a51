load("//tests/support:test.bzl", "pcl_test")

pcl_test(
    name = "compiler",
    deps = [
        "//:unsealed",
        "//src/compiler/passes",
        "//src/compiler/support",
        "//src/compiler/targets/cpu",
        "//src/compiler/vectorize",
        "//tests/compiler/forms",
    ],
)
