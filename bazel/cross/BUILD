package(default_visibility = ["//visibility:public"])

[config_setting(
    name = cpu,
    values = {"cpu": cpu},
) for cpu in [
    "aarch64",
    "arm",
]]
