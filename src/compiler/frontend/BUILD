cc_library(
    name = "frontend",
    srcs = glob(["*.c"]) + [":base_header.c"],
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/compiler:interface",
        "//src/compiler/builtins",
        "//src/compiler/intermediate",
        "//src/compiler/support",
    ],
)

# Every build parses this header, so its comments and blank lines are left out. Its NAN is not the constant
# expression that OpenCL C asks for, so it gets one with the same bits.
genrule(
    name = "embed_base_header",
    srcs = ["@llvm//:opencl-c-base.h"],
    outs = ["base_header.c"],
    cmd = r"""{
        echo 'const char pcl_base_header[] = {'
        (echo '#pragma clang system_header' && sed -z 's/\\\n//g' $< | gcc -x c -w -E -P -dD -fpreprocessed -) |
            sed 's/^#define NAN .*/#define NAN __builtin_nanf("0x3fffff")/' |
            od -An -v -td1 | sed 's/[0-9]\+/&,/g'
        echo '0};'
    } >$@""",
)
