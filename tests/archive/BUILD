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
        "@llvm//:shared_library",
    ],
    tags = ["no_sanitizer"],
)
