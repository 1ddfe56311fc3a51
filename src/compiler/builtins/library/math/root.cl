// Square and cube roots, and hypot.
#include "src/compiler/builtins/library/math/arithmetic.h"
#include "src/compiler/builtins/library/math/root.h"

COMPONENTWISE T sqrt(T x) { return square_root(x); }

COMPONENTWISE T rsqrt(T x) {
  if (!has_rsqrt_estimate()) return 1 / square_root(x);
  const bool needs_scaling = !has_maths_operations() & (x < FLT_MIN);
  const T scaled = pick(needs_scaling, x * 0x1p24f, x);
  const T estimate = rsqrt_estimate(scaled);
  const T result = refine_rsqrt(estimate, rsqrt_error_or_one(scaled, estimate));
  return pick(needs_scaling, result * 0x1p12f, result);
}

HELPER T cbrt_of_normal(T a) {
  // The bits of a number are nearly a linear function of its logarithm, which gives a^(-1/3) within 4 %.
  const float top_word = (int)(to_bits(a) >> (BITS - 32));
  const float offset = (BIAS - 0.05f) * 4 / 3 * (1 << (FRACTION_BITS - (BITS - 32)));
  const T rough = from_bits((UNSIGNED)(int)(offset - top_word * (1.0f / 3)) << (BITS - 32));
  // Each step is the series of a power of 1 - error: -1/3 and then -2/3.
  T error = multiply_add(-(a * rough), rough * rough, 1);
  const T inverse = multiply_add(rough * error, POLYNOMIAL(error, (T)1 / 3, (T)2 / 9, (T)14 / 81), rough);
  const T root = a * inverse * inverse;
  error = multiply_add(-root, inverse, 1);
  const T series = BITS == 32 ? (T)2 / 3 : POLYNOMIAL(error, (T)2 / 3, (T)5 / 9, (T)40 / 81, (T)110 / 243);
  return multiply_add(root * series, error, root);
}

COMPONENTWISE T cbrt(T x) {
  const bool is_unusual = !__builtin_isnormal(x), is_tiny = magnitude(x) < SMALLEST_NORMAL;
  T a = magnitude(x);
  if (RARELY(is_unusual)) a *= (T)0x1p54;
  T root = cbrt_of_normal(a);
  if (RARELY(is_unusual)) root = pick(is_tiny, root * (T)0x1p-18, x);
  return with_sign_of(root, x);
}

HELPER T hypot_of_any(T x, T y) {
  const T larger = at_least(magnitude(x), magnitude(y));
  const T scale = from_bits(to_bits(within(larger, SMALLEST_NORMAL, power_of_two(BIAS - 1))) & EXPONENT_MASK);
  const T inverse = from_bits(2 * to_bits(1) - to_bits(scale));
  const T a = x * inverse, b = y * inverse;
  return pick(is_infinite(x) | is_infinite(y), INFINITE, square_root(multiply_add(a, a, b * b)) * scale);
}

COMPONENTWISE T hypot(T x, T y) {
  const T square = multiply_add(x, x, y * y);
  const T root = square_root(square);
  const bool may_have_lost_a_term = BITS == 32 && __pcl_flushes_denormals() && square < 0x1p-100f;
  return RARELY(!is_positive_normal(square) | may_have_lost_a_term) ? hypot_of_any(x, y) : root;
}
