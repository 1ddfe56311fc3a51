sh_test(
    name = "dist",
    size = "medium",
    srcs = ["tarball_test.sh"],
    data = glob(["project/**"]) + [
        "//:dist",
        "//tests/precompiled:launch.c",
        "//tests/support:shell_tests.sh",
    ],
    tags = ["no_sanitizer"],
)
