# On the sealed archive, since a debugger has to find symbols that it hides.
cc_binary(
    name = "run_once",
    testonly = True,
    deps = [
        # do not sort
        "//benchmarks:run_once",
        "//:portablecl",
    ],
)

sh_test(
    name = "debugging",
    size = "medium",
    srcs = ["tools_test.py"],
    args = [
        "$(location :run_once)",
        "$(location //tools:portablecl-cc)",
    ],
    data = glob(["kernels/*"]) + [
        "cases.py",
        ":run_once",
        "//tools:portablecl-cc",
    ],
    tags = ["no_sanitizer"],
)
