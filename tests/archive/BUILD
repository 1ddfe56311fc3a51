sh_test(
    name = "archive",
    size = "medium",
    srcs = ["archive_test.sh"],
    data = glob([
        "*.c",
        "*.h",
    ]) + [
        "//:drop_in",
        "//:portablecl",
        "//tests/support:shell_tests.sh",
        "@llvm//:shared_library",
    ],
    tags = ["no_sanitizer"],
)
