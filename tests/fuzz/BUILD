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

SEEDS = {
    "spir_seeds": ["old_style.bc", "small.64.bc"],
    "spirv_seeds": ["kernels.O2.spv", "small.64.spv"],
}

[genrule(
    name = "embed_" + name,
    srcs = ["//tests/intermediate:" + module for module in modules],
    outs = [name + ".c"],
    cmd = "$(location embed_seeds.sh) %s $(SRCS) >$@" % name,
    tools = ["embed_seeds.sh"],
) for name, modules in SEEDS.items()]

cc_library(
    name = "seeds",
    srcs = [name + ".c" for name in SEEDS],
    deps = ["//src/base"],
)

TARGETS = {
    "binary": [":records"],
    "cache_entry": [":records"],
    "intermediate": [
        ":seeds",
        "//:unsealed",
        "//src/compiler/intermediate",
        "//src/devices/cpu",
    ],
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
    srcs = ["fuzzer.c"] + glob([name + "_mutator.c"]),
    copts = ["-DTARGET=%s_target" % name],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [("intermediate" if name.startswith("spir") else name) + "_target"],
) for name in ["binary", "cache_entry", "options", "printf", "spir", "spirv"]]

pcl_test(
    name = "fuzz",
    srcs = ["seeds_test.c"],
    deps = [name + "_target" for name in TARGETS],
)
