// The inverse trigonometric functions.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

// asin |x| up to 1/2, and acos |x| / 2 beyond.
HELPER pair reduced_arcsine(float x) {
  const float a = magnitude(x);
  const bool is_large = exceeds(x, 0.5f);
  const float z = pick(is_large, 0.5f - a / 2, a * a);
  const pair root = precise_root(z);
  const pair t = (pair)(pick(is_large, root.HIGH, a), pick(is_large, root.LOW, 0));
  return (pair)(t.HIGH, t.LOW + total(t) * z * POLYNOMIAL(z, ASIN_TERMS));
}

// start half turns and factor * angle radians, in the unit of which `half_turn` make 180 degrees.
HELPER float plus_multiple(float start, float factor, pair angle, float half_turn) {
  // Rounded up, against the truncation of the products.
  if (half_turn == 1) factor *= 0x1.45f308p-2f;
  return start * half_turn + factor * angle.HIGH + factor * angle.LOW;
}

HELPER float arcsine(float x, float half_turn) {
  const bool is_large = exceeds(x, 0.5f);
  const float angle = plus_multiple(pick(is_large, 0.5f, 0), pick(is_large, -2, 1), reduced_arcsine(x), half_turn);
  return nan_if(exceeds(x, 1), with_sign_of(angle, x));
}

HELPER float arccosine(float x, float half_turn) {
  const bool is_large = exceeds(x, 0.5f);
  const float start = pick(is_large, pick(has_sign_bit(x), 1, 0), 0.5f);
  const float factor = times_sign_of(pick(is_large, 2, -1), x);
  return nan_if(exceeds(x, 1), plus_multiple(start, factor, reduced_arcsine(x), half_turn));
}

COMPONENTWISE float asin(float x) { return arcsine(x, M_PI_F); }
COMPONENTWISE float acos(float x) { return arccosine(x, M_PI_F); }
COMPONENTWISE float asinpi(float x) { return arcsine(x, 1); }
COMPONENTWISE float acospi(float x) { return arccosine(x, 1); }

#define DEFINE_ARCTANGENTS(unary, binary)                                   \
  DECLARE(__pcl_common_##unary, float)                                      \
  DECLARE(__pcl_common_##binary, float, float)                              \
  DEFINE_WITH_SPECIALS(unary, __pcl_common_##unary(x), keep_nan(x, finite)) \
  COMPONENTWISE float binary(float y, float x) { return nan_if(is_nan(x) | is_nan(y), __pcl_common_##binary(y, x)); }
DEFINE_ARCTANGENTS(atan, atan2)
DEFINE_ARCTANGENTS(atanpi, atan2pi)
