cc_binary(
    name = "portablecl-cc",
    srcs = glob([
        "cc/*.c",
        "cc/*.h",
    ]),
    linkstatic = True,
    visibility = ["//visibility:public"],
    deps = [
        "//:unsealed",
        "//src/compiler/llvm:every_back_end",
        "//src/compiler/precompile",
        "//src/devices/cpu",
    ],
)
