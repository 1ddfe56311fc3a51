# These only keep the programs compiling: `compare` links them, in the same way for every runtime.
cc_library(
    name = "host",
    srcs = [
        "elements.c",
        "host.c",
    ],
    hdrs = [
        "elements.h",
        "host.h",
    ],
    deps = ["@opencl_headers"],
)

cc_library(
    name = "workload",
    srcs = ["workload.c"],
    hdrs = ["workload.h"],
    visibility = ["//tests/cuda:__pkg__"],
    deps = [":host"],
)

cc_library(
    name = "run_kernel",
    srcs = ["run_kernel.c"],
    deps = [":workload"],
)

cc_library(
    name = "run_once",
    srcs = ["run_once.c"],
    visibility = ["//tests/debugging:__pkg__"],
    deps = [":workload"],
)

cc_library(
    name = "overheads",
    srcs = ["overheads.c"],
    deps = [":host"],
)

cc_library(
    name = "transfers",
    srcs = ["transfers.c"],
    deps = [":host"],
)

VIDEOCORE_WORKLOADS = glob(["videocore/*.cl"])

# It is also the test that these kernels give the CPU's results.
cc_test(
    name = "simulated_cycles",
    size = "medium",
    srcs = ["simulated_cycles.c"],
    args = ["$(location %s)" % path for path in VIDEOCORE_WORKLOADS],
    data = VIDEOCORE_WORKLOADS + glob(["kernels/yardstick/*.cl"]),
    linkstatic = True,
    tags = ["no_sanitizer"],
    deps = [
        ":workload",
        "//:unsealed",
        "//include",
    ],
)
