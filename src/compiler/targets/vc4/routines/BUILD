# What a QPU has no instruction for, in OpenCL C.

load("//bazel:paths.bzl", "REPOSITORY_ROOT")

SOURCES = glob(["*.cl"])

FLAGS = [
    "--target=spir-unknown-unknown",
    "-cl-std=CL1.2",
    "-cl-no-stdinc",
    "-iquote " + REPOSITORY_ROOT,
    "-Wall -Werror -Wno-unused-function -Wno-bitwise-instead-of-logical",
    "-O1 -Xclang -disable-llvm-passes -Xclang -no-enable-noundef-analysis -ffp-contract=off -fno-convergent-functions",
    "-emit-llvm -c",
]

# None of these turns a selection into a branch.
PASSES = "function(lower-expect,sroa,simplifycfg),always-inline," + \
         "function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,loop-rotate)"

genrule(
    name = "embed",
    srcs = SOURCES + [
        "qpu.h",
        "//src/base/vc4:setups.h",
    ],
    outs = ["routines.c"],
    cmd = """set -o pipefail
        {{
          echo '#include "{package}/routines.h"'
          echo 'const unsigned char pcl_qpu_routines[] = {{'
          printf '#include "{package}/%s"\\n' {sources} | $(location @llvm//:bin/clang) {flags} -x cl - -o - |
              $(location @llvm//:bin/opt) --mtriple=unknown '-passes={passes}' --strip-named-metadata | od -An -v -tu1 | sed 's/[0-9]\\+/&,/g'
          echo '}};'
          echo 'const size_t pcl_qpu_routines_size = sizeof pcl_qpu_routines;'
        }} >$@""".format(
        flags = " ".join(FLAGS),
        package = package_name(),
        passes = PASSES,
        sources = " ".join(SOURCES),
    ),
    tools = [
        "@llvm//:bin/clang",
        "@llvm//:bin/opt",
    ],
)

cc_library(
    name = "routines",
    srcs = ["routines.c"],
    hdrs = ["routines.h"],
    visibility = ["//src/compiler/targets/vc4:__subpackages__"],
)
