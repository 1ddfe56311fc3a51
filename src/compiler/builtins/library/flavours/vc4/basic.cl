// Maths that is exact or one operation.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

COMPONENTWISE float round(float x) { return __builtin_elementwise_round(x); }
COMPONENTWISE float fdim(float x, float y) { return nan_if(is_nan(x) | is_nan(y), pick(x > y, x - y, 0)); }

// Both factors are rounded up, against the truncation of the product.
COMPONENTWISE float degrees(float radians) { return radians * 0x1.ca5dc2p5f; }
COMPONENTWISE float radians(float degrees) { return degrees * 0x1.1df46cp-6f; }

HELPER float with_biased_exponent(float x, int biased) {
  return from_bits((to_bits(x) & ~EXPONENT_MASK) | (uint)biased << FRACTION_BITS);
}

COMPONENTWISE float ldexp(float x, int n) {
  const int biased = biased_exponent(x) + MIN(n, 2 * BIAS);
  const float limit = with_sign_of(pick(biased > 0, INFINITY, 0), x);
  return pick(is_normal(x), pick((biased > 0) & (biased <= 2 * BIAS), with_biased_exponent(x, biased), limit),
              flushed(x));
}

COMPONENTWISE int ilogb(float x) { return is_zero(x) ? FP_ILOGB0 : is_normal(x) ? biased_exponent(x) - BIAS : INT_MAX; }

COMPONENTWISE float logb(float x) {
  return pick(is_zero(x), -INFINITY, pick(is_normal(x), biased_exponent(x) - BIAS, magnitude(x)));
}

#define DEFINE_SPLITS(space, ...)                                                                              \
  BUILTIN float __pcl_common_fract(float x, space float *whole);                                               \
  BUILTIN float __pcl_common_modf(float x, space float *whole);                                                \
  COMPONENTWISE float fract(float x, space float *whole) { return keep_nan(x, __pcl_common_fract(x, whole)); } \
  COMPONENTWISE float modf(float x, space float *whole) { return keep_nan(x, __pcl_common_modf(x, whole)); }   \
  COMPONENTWISE float frexp(float x, space int *exponent) {                                                    \
    *exponent = is_normal(x) ? biased_exponent(x) - (BIAS - 1) : 0;                                            \
    return pick(is_normal(x), with_biased_exponent(x, BIAS - 1), flushed(x));                                  \
  }
EACH_WRITABLE_SPACE(DEFINE_SPLITS)
