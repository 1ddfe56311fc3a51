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

cc_binary(
    name = "self_test",
    srcs = [
        "check.h",
        "self_test.c",
        "self_test_source.h",
    ],
    deps = [
        "//:portablecl",
        "@opencl_headers",
    ],
)

sh_test(
    name = "self_test_on_simulator",
    size = "medium",
    srcs = [":self_test"],
    args = ["vc4-sim"],
    tags = ["no_sanitizer"],
)
