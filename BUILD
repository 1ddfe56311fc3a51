load("//bazel:sealed_archive.bzl", "sealed_archive")

sealed_archive(
    name = "portablecl",
    headers = ["@opencl_headers"],
    library = ":unsealed",
    visibility = ["//visibility:public"],
)

# The same code with its internal symbols visible. It links seconds sooner, so tests use it.
cc_library(
    name = "unsealed",
    visibility = ["//:__subpackages__"],
    deps = [
        "//src/compiler",
    ],
)
