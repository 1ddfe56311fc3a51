# Random kernels, compiled in every form and compared with an interpreter. For long runs, see the program's --help.
cc_test(
    name = "random",
    size = "large",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    linkstatic = True,
    deps = [
        "//src/base",
        "//tests/compiler/forms",
    ],
)
