load(":platforms.bzl", "WITH_COMPILER")

package(default_visibility = ["//visibility:public"])

# The last two are Bazel's names for a machine that builds for itself.
[config_setting(
    name = cpu,
    values = {"cpu": cpu},
) for cpu in WITH_COMPILER + [
    "aarch64",
    "arm",
]]
