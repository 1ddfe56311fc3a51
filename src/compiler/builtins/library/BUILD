load(":library.bzl", "builtin_bitcode")

WIDE_INTEGERS = ["int", "uint", "long", "ulong"]

INTEGERS = ["char", "uchar", "short", "ushort"] + WIDE_INTEGERS

REALS = ["float", "double"]

FLOATING = ["half"] + REALS

builtin_bitcode(
    name = "library",
    headers = glob(["**/*.h"]) + [
        "//src/base:launch.h",
        "//src/base:printf_records.h",
    ],
    sources = {
        "async_copy.cl": INTEGERS + FLOATING,
        "atomic.cl": WIDE_INTEGERS + FLOATING,
        "atomic_legacy.cl": WIDE_INTEGERS,
        "common.cl": FLOATING,
        "convert_from_floating.cl": FLOATING,
        "convert_from_integer.cl": INTEGERS,
        "dot_product.cl": ["int"],
        "flavours/ptx/approximate.cl": ["float"],
        "flavours/ptx/atomic.cl": ["int", "uint", "float"],
        "flavours/ptx/fences.cl": ["int"],
        "flavours/ptx/sub_group.cl": INTEGERS + FLOATING,
        "flavours/ptx/sub_group_queries.cl": ["int"],
        "flavours/vc4/approximate.cl": ["float"],
        "flavours/vc4/basic.cl": ["float"],
        "flavours/vc4/convert.cl": WIDE_INTEGERS + ["float"],
        "flavours/vc4/exponential.cl": ["float"],
        "flavours/vc4/fma.cl": ["float"],
        "flavours/vc4/inverse_trigonometric.cl": ["float"],
        "flavours/vc4/logarithm.cl": ["float"],
        "flavours/vc4/power.cl": ["float"],
        "flavours/vc4/remainder.cl": ["float"],
        "flavours/vc4/root.cl": ["float"],
        "flavours/vc4/special.cl": ["float"],
        "flavours/vc4/trigonometric.cl": ["float"],
        "geometric.cl": FLOATING,
        "image/query.cl": ["int"],
        "image/read.cl": ["float"],
        "image/write.cl": ["float"],
        "integer.cl": INTEGERS,
        "load_store.cl": INTEGERS + FLOATING,
        "load_store_half.cl": REALS,
        "math/approximate.cl": ["float"],
        "math/basic.cl": FLOATING,
        "math/exponent.cl": REALS,
        "math/exponential.cl": REALS,
        "math/half.cl": ["half"],
        "math/inverse_trigonometric.cl": REALS,
        "math/large_angle.cl": ["double"],
        "math/logarithm.cl": REALS,
        "math/power.cl": REALS,
        "math/remainder.cl": REALS,
        "math/root.cl": REALS,
        "math/special.cl": REALS,
        "math/trigonometric.cl": REALS,
        "printf_records.cl": ["int"],
        "relational.cl": INTEGERS + FLOATING,
        "shuffle.cl": INTEGERS + FLOATING,
        "sub_group.cl": INTEGERS + FLOATING,
        "sub_group_queries.cl": ["int"],
        "work_group.cl": WIDE_INTEGERS + FLOATING,
        "work_item.cl": ["int"],
    },
)
