cc_library(
    name = "intermediate",
    srcs = glob(["**/*.c"]) + [":spirv/names.c"],
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler:interface",
        "//src/compiler/builtins",
        "//src/compiler/builtins:signature",
        "//src/compiler/passes",
        "//src/compiler/support",
        "@spirv_headers",
        "@spirv_tools//:headers",
    ],
)

genrule(
    name = "list_names",
    srcs = [
        "@spirv_headers//:spirv/unified1/spirv.h",
        "@spirv_headers//:spirv/unified1/extinst.opencl.std.100.grammar.json",
    ],
    outs = ["spirv/names.c"],
    cmd = "$(location spirv/list_names.sh) $(SRCS) >$@",
    tools = ["spirv/list_names.sh"],
)
