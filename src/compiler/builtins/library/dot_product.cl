// cl_khr_integer_dot_product.
#include "src/compiler/builtins/library/builtin.h"

#define DEFINE(result, first, second, signs)                                                                          \
  BUILTIN result dot(first a, second b) {                                                                             \
    const int4 products = CONVERT(int4, a) * CONVERT(int4, b);                                                        \
    return products.x + products.y + products.z + products.w;                                                         \
  }                                                                                                                   \
  BUILTIN result dot_acc_sat(first a, second b, result sum) { return __builtin_elementwise_add_sat(dot(a, b), sum); } \
  BUILTIN result dot_4x8packed_##signs##_##result(uint a, uint b) { return dot(AS(first, a), AS(second, b)); }        \
  BUILTIN result dot_acc_sat_4x8packed_##signs##_##result(uint a, uint b, result sum) {                               \
    return dot_acc_sat(AS(first, a), AS(second, b), sum);                                                             \
  }

DEFINE(uint, uchar4, uchar4, uu)
DEFINE(int, char4, char4, ss)
DEFINE(int, uchar4, char4, us)
DEFINE(int, char4, uchar4, su)
