[cc_binary(
    name = name,
    srcs = [
        name + ".c",
        "check.h",
    ],
    deps = ["//:portablecl"],
) for name in [
    "hello",
    "query_device_info",
]]
