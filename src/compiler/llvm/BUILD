# LLVM and Clang, linked ahead of time into one object that shows only LLVM's C API and the bridges' pcl_ functions.

load("//src/devices:registry.bzl", "if_device")
load(":prelink.bzl", "NATIVE_BACK_END", "prelinked_llvm")

cc_library(
    name = "llvm",
    srcs = [":libprelinked.a"],
    hdrs = glob(["*.h"]),
    linkopts = [
        "-lm",
        "-pthread",
    ],
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":heap",
        "@llvm//:c_headers",
    ],
)

cc_library(
    name = "heap",
    srcs = [
        "heap.c",
        "lifetime.h",
    ],
    hdrs = ["heap.h"],
    alwayslink = True,
)

cc_library(
    name = "bridges",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = [
        "-std=c++17",
        "-fno-exceptions",
        "-DNDEBUG",  # as LLVM was built
    ],
    linkstatic = True,
    deps = ["@llvm//:cxx_headers"],
)

cc_library(
    name = "lifetime",
    srcs = [
        "lifetime.c",
        "lifetime.h",
        "older_glibc.c",
    ],
    linkstatic = True,
    deps = ["@llvm//:c_headers"],
)

prelinked_llvm(
    name = "libprelinked.a",
    back_ends = NATIVE_BACK_END + if_device("cuda", ["NVPTX"]),
)

# For portablecl-cc. It is linked whole and first, so the linker then has no need of libprelinked.a.
cc_library(
    name = "every_back_end",
    srcs = [":libprelinked_for_all.lo"],
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [":llvm"],
    alwayslink = True,
)

prelinked_llvm(
    name = "libprelinked_for_all.lo",
    back_ends = [
        "AArch64",
        "ARM",
        "PowerPC",
        "RISCV",
        "X86",
    ],
)
