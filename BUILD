load("//bazel:library_id.bzl", "library_id")
load("//bazel:sealed_archive.bzl", "sealed_archive")

exports_files(["LICENSE"])

LAYERS = [
    "//src/api",
    "//src/compiler",
]

sealed_archive(
    name = "portablecl",
    headers = ["//include"],
    library = ":unsealed",
    out = "libportablecl.a",
    visibility = ["//visibility:public"],
)

# The same code with its internal symbols visible. It links seconds sooner, so tests use it.
cc_library(
    name = "unsealed",
    srcs = [":library_id"],
    visibility = ["//:__subpackages__"],
    deps = LAYERS + ["//src/base"],
    alwayslink = True,
)

library_id(
    name = "library_id",
    libraries = LAYERS,
)

RUNTIME_LAYERS = [
    "//src/api",
    "//src/compiler:no_compiler",
]

# The same API and devices without the compiler, for precompiled kernels.
sealed_archive(
    name = "runtime",
    out = "libportablecl_runtime.a",
    headers = ["//include"],
    library = ":unsealed_runtime",
    visibility = ["//visibility:public"],
)

cc_library(
    name = "unsealed_runtime",
    srcs = [":runtime_id"],
    visibility = ["//:__subpackages__"],
    deps = RUNTIME_LAYERS + ["//src/base"],
    alwayslink = True,
)

library_id(
    name = "runtime_id",
    libraries = RUNTIME_LAYERS,
)

# The archive behind the usual file names, for programs that are already built.
genrule(
    name = "drop_in",
    srcs = [
        ":portablecl",
        "//bazel:drop_in.map",
    ],
    outs = [
        "drop_in/libOpenCL.so.1",
        "drop_in/libOpenCL.so",
    ],
    # It is never unloaded, because its threads may still be running. A program at a fixed address could not point to
    # its functions if they stayed protected.
    cmd = """folder=$(RULEDIR)/drop_in
        $(location @llvm//:bin/llvm-objcopy) --wildcard --set-symbol-visibility='cl[A-Z]*=default' \
            --set-symbol-visibility='portablecl_*=default' \
            $(location :portablecl) $$folder/unprotected.a
        gcc -shared -o $$folder/libOpenCL.so.1 -Wl,-soname,libOpenCL.so.1,-z,defs,-z,nodelete,-Bsymbolic \
            -Wl,--version-script=$(location //bazel:drop_in.map) \
            -Wl,--whole-archive $$folder/unprotected.a -Wl,--no-whole-archive -lm -pthread
        rm $$folder/unprotected.a
        ln -s libOpenCL.so.1 $$folder/libOpenCL.so""",
    tools = ["@llvm//:bin/llvm-objcopy"],
    visibility = ["//visibility:public"],
)

genrule(
    name = "dist",
    srcs = [
        "//src/base:release.h",  # first
        ":drop_in",
        ":portablecl",
        ":runtime",
        "//dist:notices",
        "//dist:package_files",
        "//include:portablecl.h",
        "//tools:portablecl-cc",
        "@opencl_headers//:files",
        "LICENSE",
    ],
    outs = ["portablecl.tar.gz"],
    cmd = "$(location //dist:make_tarball.sh) $@ $(SRCS)",
    tools = ["//dist:make_tarball.sh"],
    visibility = ["//visibility:public"],
)
