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
        "printf.c",
        "printf.h",
    ],
    hdrs = ["builtins.h"],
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
)

cc_library(
    name = "archive",
    srcs = ["archive.c"],
    hdrs = [
        "archive.h",
        "archive_format.h",
    ],
    copts = ["-Wa,-I$(GENDIR)"],
    textual_hdrs = ["archive.inc"],
    deps = ["//src/base"],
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
    srcs = ["//src/compiler/builtins/library"],
    outs = ["archive.inc"],
    cmd = "$(location :pack) $@ $(SRCS)",
    tools = [":pack"],
)
