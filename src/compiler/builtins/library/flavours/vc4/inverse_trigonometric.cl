// The inverse trigonometric functions.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

// Rounded up, so that truncation leaves a right angle at exactly a half.
#define PER_RADIAN 0x1.45f308p-2f

// asin |x| up to 1/2, and acos |x| / 2 beyond.
HELPER pair reduced_arcsine(float x) {
  const float a = magnitude(x);
  const bool is_large = exceeds(x, 0.5f);
  const float z = pick(is_large, 0.5f - a / 2, a * a);
  const pair root = precise_root(z);
  const pair t = (pair)(pick(is_large, root.HIGH, a), pick(is_large, root.LOW, 0));
  return (pair)(t.HIGH, t.LOW + total(t) * z * POLYNOMIAL(z, ASIN_TERMS));
}

HELPER float plus_multiple(float start, float factor, pair angle) {
  return start + factor * angle.HIGH + factor * angle.LOW;
}

HELPER float arcsine(float x, float unit) {
  const bool is_large = exceeds(x, 0.5f);
  const float angle = plus_multiple(pick(is_large, M_PI_2_F, 0), pick(is_large, -2, 1), reduced_arcsine(x));
  return nan_if(exceeds(x, 1), with_sign_of(angle * unit, x));
}

HELPER float arccosine(float x, float unit) {
  const bool is_large = exceeds(x, 0.5f);
  const float start = pick(is_large, pick(has_sign_bit(x), M_PI_F, 0), M_PI_2_F);
  return nan_if(exceeds(x, 1),
                plus_multiple(start, times_sign_of(pick(is_large, 2, -1), x), reduced_arcsine(x)) * unit);
}

COMPONENTWISE float asin(float x) { return arcsine(x, 1); }
COMPONENTWISE float acos(float x) { return arccosine(x, 1); }
COMPONENTWISE float asinpi(float x) { return arcsine(x, PER_RADIAN); }
COMPONENTWISE float acospi(float x) { return arccosine(x, PER_RADIAN); }

#define DEFINE_ARCTANGENTS(unary, binary)                                   \
  DECLARE(__pcl_common_##unary, float)                                      \
  DECLARE(__pcl_common_##binary, float, float)                              \
  DEFINE_WITH_SPECIALS(unary, __pcl_common_##unary(x), keep_nan(x, finite)) \
  COMPONENTWISE float binary(float y, float x) { return nan_if(is_nan(x) | is_nan(y), __pcl_common_##binary(y, x)); }
DEFINE_ARCTANGENTS(atan, atan2)
DEFINE_ARCTANGENTS(atanpi, atan2pi)
