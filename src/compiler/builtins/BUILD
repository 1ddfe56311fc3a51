load("//bazel/cross:platforms.bzl", "CLANG_TARGET_FLAG")

cc_library(
    name = "builtins",
    srcs = [
        "builtins.c",
        "componentwise.c",
        "componentwise.h",
        "generic_pointers.c",
        "generic_pointers.h",
        "group_slots.c",
        "group_slots.h",
        "literal_powers.c",
        "literal_powers.h",
        "printf.c",
        "sizes.c",
        "sizes.h",
    ],
    hdrs = [
        "builtins.h",
        "printf.h",
    ],
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":archive",
        ":signature",
        "//src/compiler/support",
    ],
)

cc_library(
    name = "signature",
    srcs = ["signature.c"],
    hdrs = ["signature.h"],
    visibility = ["//src/compiler:__subpackages__"],
)

cc_library(
    name = "archive",
    srcs = [
        "archive.c",
        "archive_data.pic.o",
    ],
    hdrs = [
        "archive.h",
        "archive_format.h",
    ],
    deps = [
        ":signature",
        "//src/base",
    ],
)

cc_binary(
    name = "pack",
    srcs = [
        "archive_format.h",
        "pack.c",
    ],
    deps = [
        ":signature",
        "//src/compiler/llvm",
    ],
)

genrule(
    name = "pack_archive",
    outs = ["archive.bin"],
    cmd = "$(location :pack) $@ $(locations //src/compiler/builtins/library)",
    tools = [
        ":pack",
        "//src/compiler/builtins/library",  # the same for every platform
    ],
)

# Bazel does not track what an .incbin in a C file reads, so this is a step of its own.
genrule(
    name = "embed_archive",
    srcs = [
        "archive.bin",
        "archive_data.S",
    ],
    outs = ["archive_data.pic.o"],
    cmd = "$(location @llvm//:bin/clang) -c -I $(RULEDIR) $(location archive_data.S) -o $@" + CLANG_TARGET_FLAG,
    tools = ["@llvm//:bin/clang"],
)
