"""Stand-ins for the repositories that Bazel would otherwise download."""

def _stand_in_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_stand_in = repository_rule(_stand_in_impl, attrs = {"files": attr.string_dict()})

def _native_rules(folder, names):
    definitions = ["def %s(**arguments): native.%s(**arguments)\n" % (name, name) for name in names]
    return {folder + "/BUILD": "", folder + "/defs.bzl": "".join(definitions)}

def offline_repositories():
    _stand_in(
        name = "rules_cc",
        files = _native_rules("cc", ["cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"]),
    )
    _stand_in(
        name = "rules_java",
        files = _native_rules("java", ["java_binary", "java_import", "java_runtime", "java_toolchain"]),
    )

    # Bazel 7 wants these two as well.
    _stand_in(name = "bazel_skylib", files = {"BUILD": "", "bzl_library.bzl": "def bzl_library(**arguments): pass\n"})
    _stand_in(name = "rules_python", files = _native_rules("python", ["py_binary", "py_library", "py_test"]))
    _stand_in(
        name = "remote_coverage_tools",
        files = {"BUILD": "".join([
            "filegroup(name = '%s', visibility = ['//visibility:public'])\n" % name
            for name in ["coverage_report_generator", "lcov_merger"]
        ])},
    )
