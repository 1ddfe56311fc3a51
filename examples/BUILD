load("//bazel:kernels.bzl", "portablecl_kernels")

[cc_binary(
    name = name,
    srcs = [
        name + ".c",
        "check.h",
    ],
    deps = [
        "//:portablecl",
        "@opencl_headers",
    ],
) for name in [
    "frame_loop",
    "hello",
    "query_device_info",
]]

# It checks its own results.
sh_test(
    name = "frame_loop_test",
    size = "small",
    srcs = [":frame_loop"],
    tags = ["no_sanitizer"],
)

genrule(
    name = "self_test_source",
    srcs = ["self_test.cl"],
    outs = ["self_test_source.h"],
    cmd = "(echo 'static const char self_test_source[] = {'; od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};') > $@",
)

portablecl_kernels(
    name = "self_test_kernels",
    srcs = ["self_test.cl"],
    copts = ["--device=cpu,vc4"],
)

# A Pi 0 or 1 can have only the second.
SELF_TESTS = {
    "self_test": ["//:portablecl"],
    "self_test_precompiled": [
        ":self_test_kernels",
        "//:runtime",
    ],
}

[cc_binary(
    name = name,
    srcs = [
        "check.h",
        "self_test.c",
        "self_test_source.h",
    ],
    deps = deps + ["@opencl_headers"],
) for name, deps in SELF_TESTS.items()]

[sh_test(
    name = name + "_on_simulator",
    size = "medium",
    srcs = [name],
    args = ["vc4-sim"],
    tags = ["no_sanitizer"],
) for name in SELF_TESTS]
