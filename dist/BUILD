exports_files(["make_tarball.sh"])

# What the tarball holds besides the build's results. @RELEASE@ is replaced in each.
filegroup(
    name = "package_files",
    srcs = glob([
        "*.cmake",
        "*.pc",
    ]),
    visibility = ["//:__pkg__"],
)

genrule(
    name = "notices",
    srcs = [
        "//:LICENSE",
        "@portablecl_notices//:files",
    ],
    outs = [
        "NOTICES.txt",
        "NOTICES-runtime.txt",
    ],
    cmd = "$(location write_notices.sh) $(OUTS) $(SRCS)",
    tools = ["write_notices.sh"],
    visibility = ["//visibility:public"],
)
