cc_library(
    name = "harness",
    testonly = True,
    srcs = ["test.c"],
    hdrs = ["test.h"],
    visibility = ["//tests:__subpackages__"],
)

exports_files(["shell_tests.sh"])
