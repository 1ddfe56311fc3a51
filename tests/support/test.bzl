"""The rule for tests written with test.h."""

def pcl_test(name, srcs = None, deps = [], size = "medium", **arguments):
    """One test program, by default of every C file in the folder: each carries LLVM, so there are few."""
    native.cc_test(
        name = name,
        srcs = srcs or native.glob(["*.c", "*.h"]),
        deps = deps + ["//tests/support:harness"],
        linkstatic = True,
        size = size,
        **arguments
    )
