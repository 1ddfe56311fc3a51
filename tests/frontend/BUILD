load("//tests/support:test.bzl", "pcl_test")

OBJECTS = [
    "calls_host",
    "sections",
]

pcl_test(
    name = "frontend",
    data = [name + ".o" for name in OBJECTS],
    deps = [
        "//src/compiler",
        "//src/compiler/support",
    ],
)

[genrule(
    name = "compile_" + name,
    srcs = ["objects/%s.c" % name],
    outs = [name + ".o"],
    cmd = "$(location @llvm//:bin/clang) -O1 -fPIC -c $< -o $@",
    tools = ["@llvm//:bin/clang"],
) for name in OBJECTS]
