load("//tests/support:test.bzl", "pcl_test")

# What process.c watches and disk.c spoils.
WRAPPED = [
    "mkdir",
    "openat",
    "pcl_cpu_run",
    "pcl_generate_cpu",
    "pcl_job_run",
    "pcl_processor_id",
    "pcl_run_clang",
    "write",
]

pcl_test(
    name = "cache",
    srcs = glob([
        "*.c",
        "*.h",
    ]) + [
        "//tests/api:helpers",
        "//tests/intermediate:helpers",
    ],
    data = glob(["format_1/*.bin"]) + ["//tests/intermediate:modules"],
    linkopts = ["-Wl,--wrap=" + name for name in WRAPPED],
    deps = [
        "//:unsealed",
        "//src/devices/cpu",
        "@spirv_tools//:headers",
    ],
)
