exports_files([
    "launch.h",
    "printf_records.h",
    "release.h",
])

cc_library(
    name = "base",
    srcs = glob([
        "*.c",
        "system/*",
    ]) + [":abi_name"],
    hdrs = glob(["*.h"]),
    defines = ["_GNU_SOURCE="],  # for all layers, also in a workspace without our .bazelrc
    linkopts = [
        "-lm",
        "-pthread",
    ],
    # Or a 32-bit program could not read a folder on a file system with 64-bit inode numbers.
    local_defines = select({
        "//bazel/cross:arm": ["_FILE_OFFSET_BITS=64"],
        "//bazel/cross:armhf": ["_FILE_OFFSET_BITS=64"],
        "//conditions:default": [],
    }),
    visibility = ["//:__subpackages__"],
    deps = [
        "//include",
        "@opencl_headers",
        "@xxhash",
    ],
)

# The files that say how a precompiled object is laid out, called and matched.
genrule(
    name = "abi_name",
    srcs = [
        "release.h",
        "checks.h",
        "cpu_level.h",
        "launch.h",
        "precompiled.c",
        "precompiled.h",
        "printf.h",
        "printf_records.h",
        "record.c",
        "source_identity.c",
        "table_record.c",
        "//src/base/vc4:launch.h",
        "//src/compiler:compiler.h",
        "//src/devices/common:carried_code.c",
        "//src/devices/common:code.c",
        "//src/devices/cpu:linked_code.c",
        "//src/devices/vc4:executable.c",
    ],
    outs = ["abi_name.c"],
    cmd = "$(location name_abi.sh) $(SRCS) >$@",
    tools = ["name_abi.sh"],
)

# For a test, which includes them.
cc_library(
    name = "other_systems",
    testonly = True,
    textual_hdrs = glob(["system/*"]),
    visibility = ["//tests/base:__pkg__"],
)
