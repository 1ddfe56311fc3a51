# All need --config=cuda, so `//...` leaves them out.
load("//tests/support:test.bzl", "pcl_test")

cc_library(
    name = "stand_in_header",
    testonly = True,
    hdrs = [
        "stand_in.h",
        "//src/devices/cuda:driver_api.h",
    ],
    deps = ["//src/base"],
)

cc_binary(
    name = "libcuda.so.1",
    testonly = True,
    srcs = ["stand_in.c"],
    linkopts = ["-Wl,-soname,libcuda.so.1"],
    linkshared = True,
    deps = [":stand_in_header"],
)

pcl_test(
    name = "cuda",
    srcs = [
        "commands_test.c",
        "device_test.c",
        "fixture.c",
        "fixture.h",
        "ptx_test.c",
        ":libcuda.so.1",
        "//tests/api:helpers",
    ],
    tags = ["manual"],
    deps = [
        ":stand_in_header",
        "//:unsealed",
    ],
)

# These two need a card.
pcl_test(
    name = "on_card",
    srcs = [
        "on_card_test.c",
        "//tests/api:helpers",
    ],
    tags = ["manual"],
    deps = ["//:unsealed"],
)

cc_binary(
    name = "every_form",
    testonly = True,
    srcs = ["every_form.c"],
    tags = ["manual"],
    deps = [
        "//:unsealed",
        "//benchmarks:workload",
    ],
)
