# LLVM and Clang, linked ahead of time into one object that shows only LLVM's C API and the bridges' pcl_ functions.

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
    ],
    linkstatic = True,
    deps = ["@llvm//:c_headers"],
)

genrule(
    name = "prelink",
    srcs = [
        "merge.ld",
        ":bridges",
        ":lifetime",
        "@llvm//:c_api",
        "@llvm//:static_libraries",
    ],
    outs = ["libprelinked.a"],
    cmd = """OBJCOPY=$(location @llvm//:bin/llvm-objcopy) SCRIPT=$(location merge.ld) \
        HEADERS='$(locations @llvm//:c_api)' OURS='$(locations :bridges) $(locations :lifetime)' \
        LIBRARIES='$(locations @llvm//:static_libraries)' $(location prelink.sh) $@""",
    tools = [
        "prelink.sh",
        "@llvm//:bin/llvm-objcopy",
    ],
)
