load("//tests/support:test.bzl", "pcl_test")

cc_library(
    name = "records",
    testonly = True,
    srcs = ["records.c"],
    hdrs = [
        "records.h",
        "target.h",
    ],
    deps = ["//:unsealed"],
)

TARGETS = {
    "binary": [":records"],
    "cache_entry": [":records"],
    "options": ["//src/compiler/frontend"],
    "printf": [],
}

[cc_library(
    name = name + "_target",
    testonly = True,
    srcs = [name + "_target.c"],
    hdrs = ["target.h"],
    deps = ["//src/base"] + deps,
) for name, deps in TARGETS.items()]

# These need --config=fuzz. See .ci/fuzz.
[cc_binary(
    name = name + "_fuzzer",
    testonly = True,
    srcs = ["fuzzer.c"],
    copts = ["-DTARGET=%s_target" % name],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [name + "_target"],
) for name in TARGETS]

pcl_test(
    name = "fuzz",
    srcs = ["seeds_test.c"],
    deps = [name + "_target" for name in TARGETS],
)
