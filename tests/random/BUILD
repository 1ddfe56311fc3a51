# Random kernels, compiled in every form and compared with an interpreter. For long runs, see the program's --help.
cc_library(
    name = "program",
    testonly = True,
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    deps = [
        "//src/base",
        "//src/base/vc4",
        "//tests/compiler/forms",
    ],
)

cc_test(
    name = "random",
    size = "large",
    deps = [":program"],
)

cc_test(
    name = "videocore",
    size = "large",
    args = [
        "--videocore",
        "--count=150",
    ],
    deps = [":program"],
)
