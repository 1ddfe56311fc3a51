exports_files([
    "carried_code.c",
    "code.c",
])

# What kinds of device share: variants, the cache of their code, and the choice of groups.
cc_library(
    name = "common",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//src/devices:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//src/base",
        "//src/compiler:interface",
        "//src/devices",
    ],
)
