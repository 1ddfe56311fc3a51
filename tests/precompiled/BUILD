load("//bazel:kernels.bzl", "portablecl_kernels")
load("//tests/support:test.bzl", "pcl_test")

exports_files(["launch.c"])

portablecl_kernels(
    name = "features",
    srcs = ["kernels/features.cl"],
    hdrs = ["kernels/scale.h"],
    copts = [
        "-cl-std=CL3.0",
        "-DOFFSET=1",
        "--specialise=known:n=-2,x=0.1,local=8",
        "--specialise=known:n=-2",
        "--specialise=known:global=16",
        "--specialise=reverse:local=64,n=2",
        "--specialise=scale:global=256,n=-5",
        "--specialise=sample:image=R/FLOAT,sampler=CLAMP_TO_EDGE",
    ],
)

portablecl_kernels(
    name = "slow",
    srcs = ["kernels/slow.cl"],
    copts = ["--cpu=x86-64"],
)

# The same application with each archive.
[pcl_test(
    name = name,
    srcs = ["programs_test.c"],
    data = glob(["kernels/*"]),
    linkopts = ["-Wl,--wrap=calloc,--wrap=realloc,--wrap=malloc"],
    deps = [
        ":features",
        ":slow",
        library,
    ],
) for name, library in {
    "with_compiler": "//:unsealed",
    "without_compiler": "//:unsealed_runtime",
}.items()]

sh_test(
    name = "tool",
    size = "medium",
    srcs = ["tool_test.sh"],
    data = [
        "launch.c",
        ":print_bits",
        "//:portablecl",
        "//:runtime",
        "//include:portablecl.h",
        "//tests/intermediate:modules",
        "//tests/support:shell_tests.sh",
        "//tools:portablecl-cc",
    ],
    tags = ["no_sanitizer"],
)

portablecl_kernels(
    name = "arithmetic",
    srcs = ["kernels/arithmetic.cl"],
    copts = ["-cl-portablecl-same-bits"],
)

cc_binary(
    name = "print_bits",
    testonly = True,
    srcs = ["print_bits.c"],
    deps = [
        ":arithmetic",
        "//:runtime",
        "@opencl_headers",
    ],
)
