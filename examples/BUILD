[cc_binary(
    name = name,
    srcs = [
        name + ".c",
        "check.h",
    ],
    deps = ["//:portablecl"],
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
