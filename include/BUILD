exports_files(["portablecl.h"])

cc_library(
    name = "include",
    hdrs = ["portablecl.h"],
    includes = ["."],
    visibility = ["//:__subpackages__"],
    deps = ["@opencl_headers//:any_version"],
)
