// Square and cube roots, and hypot.
#include "src/compiler/builtins/library/math/arithmetic.h"
#include "src/compiler/builtins/library/math/root.h"

COMPONENTWISE T sqrt(T x) { return square_root(x); }

#if BITS == 32
COMPONENTWISE float rsqrt(float x) {
  const bool is_denormal = x < FLT_MIN;
  const float scaled = pick(is_denormal, x * 0x1p24f, x);
  const float estimate = __pcl_rsqrt_estimate(scaled);
  const float result = refine_rsqrt(estimate, rsqrt_error_or_one(scaled, estimate));
  return pick(is_denormal, result * 0x1p12f, result);
}
#else
COMPONENTWISE double rsqrt(double x) { return rsqrt_of_normal(x); }
#endif

COMPONENTWISE T cbrt(T x) {
  const bool is_tiny = magnitude(x) < SMALLEST_NORMAL;
  const T a = pick(is_tiny, magnitude(x) * (T)0x1p54, magnitude(x));
  // The bits of a number are nearly a linear function of its logarithm, which gives a^(-1/3) within 4 %.
  const float top_word = (int)(to_bits(a) >> (BITS - 32));
  const float offset = (BIAS - 0.05f) * 4 / 3 * (1 << (FRACTION_BITS - (BITS - 32)));
  T inverse = from_bits((UNSIGNED)(int)(offset - top_word * (1.0f / 3)) << (BITS - 32));
  UNROLLED_FOR (int i = 0; i < BITS / 32; i++) {
    const T error = multiply_add(-(a * inverse), inverse * inverse, 1);
    inverse = multiply_add(inverse * error, POLYNOMIAL(error, (T)1 / 3, (T)2 / 9, (T)14 / 81), inverse);
  }
  const T root = a * inverse * inverse;
  const T refined = multiply_add(root * ((T)2 / 3), multiply_add(-root, inverse, 1), root);
  return pick(is_finite(x), with_sign_of(pick(is_tiny, refined * (T)0x1p-18, refined), x), x);
}

COMPONENTWISE T hypot(T x, T y) {
  const T larger = at_least(magnitude(x), magnitude(y));
  const T scale = from_bits(to_bits(within(larger, SMALLEST_NORMAL, power_of_two(BIAS - 1))) & EXPONENT_MASK);
  const T inverse = from_bits(2 * to_bits(1) - to_bits(scale));
  const T a = x * inverse, b = y * inverse;
  return pick(is_infinite(x) | is_infinite(y), INFINITE, square_root(multiply_add(a, a, b * b)) * scale);
}
