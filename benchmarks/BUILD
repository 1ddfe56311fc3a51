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
    name = "run_kernel",
    srcs = [
        "run_kernel.c",
        "workload.c",
        "workload.h",
    ],
    deps = [":host"],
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
