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
        "//:runtime",
        "//tests/support:shell_tests.sh",
        "//tools:portablecl-cc",
        "@llvm//:shared_library",
    ],
    tags = ["no_sanitizer"],
)
