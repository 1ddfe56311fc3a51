sh_test(
    name = "archive",
    size = "medium",
    srcs = ["archive_test.sh"],
    data = [
        "app.c",
        "//:drop_in",
        "//:portablecl",
    ],
)
