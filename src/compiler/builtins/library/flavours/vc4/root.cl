// Square and cube roots, and hypot.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"
#include "src/compiler/builtins/library/math/root.h"

// The estimate for zero is infinite, and stays so, since zero times infinity is zero.
HELPER float refined_rsqrt(float x) {
  const float estimate = rsqrt_estimate(x);
  return estimate + estimate * (0.5f * rsqrt_error(x, estimate) + NUDGE);
}

HELPER float root_or_limit(float x, float finite) { return nan_if(is_negative_or_nan(x), times_sign_of(finite, x)); }

DEFINE_WITH_SPECIALS(sqrt, square_root(x), root_or_limit(x, finite))
DEFINE_WITH_SPECIALS(rsqrt, refined_rsqrt(x), root_or_limit(x, finite))
COMPONENTWISE float native_rsqrt(float x) { return refined_rsqrt(x); }

DECLARE(__pcl_common_cbrt, float)

// A root that is a round number is not left just below it.
COMPONENTWISE float cbrt(float x) {
  const float root = __pcl_common_cbrt(x), round = shortened(root);
  return pick(is_normal(x) & (to_bits(round * round * round) == to_bits(x)), round, root);
}

COMPONENTWISE float hypot(float x, float y) {
  const int larger = MAX(rank(x), rank(y));
  // It brings the larger magnitude to between 2 and 4.
  const uint exponent = MAX(larger, rank(FLT_MIN)) & EXPONENT_MASK;
  const float scale = from_bits(EXPONENT_MASK - exponent), a = x * scale, b = y * scale;
  const float result = total(precise_root(a * a + b * b)) / 2 * from_bits(exponent);
  const bool is_plain = is_zero(from_bits(MIN(rank(x), rank(y)))) | (larger > rank(FLT_MAX));
  return pick(is_infinite(x) | is_infinite(y), INFINITY, pick(is_plain, from_bits(larger), result));
}
