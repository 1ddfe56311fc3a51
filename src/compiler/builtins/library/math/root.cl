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
  const decomposed parts = decompose(magnitude(x), 1);
  const uint raised = parts.exponent + 3 * BIAS;
  const uint third = raised * 21846 >> 16;  // raised / 3
  const uint left_over = raised - 3 * third;
  const T cube = parts.significand * power_of_two(left_over);
  const T factor = pick(left_over == 0, 1, pick(left_over == 1, (T)1.2599210498948732, (T)1.5874010519681994));
  T root = POLYNOMIAL(parts.significand, CBRT_TERMS) * factor;
  UNROLLED_FOR (int i = 0; i < BITS / 32; i++) root = multiply_add(cube / (root * root) - root, (T)1 / 3, root);
  return pick((x != 0) & is_finite(x), with_sign_of(root * power_of_two(third - BIAS), x), x);
}

COMPONENTWISE T hypot(T x, T y) {
  const T larger = at_least(magnitude(x), magnitude(y));
  const T scale = from_bits(to_bits(within(larger, SMALLEST_NORMAL, power_of_two(BIAS - 1))) & EXPONENT_MASK);
  const T inverse = from_bits(2 * to_bits(1) - to_bits(scale));
  const T a = x * inverse, b = y * inverse;
  return pick(is_infinite(x) | is_infinite(y), INFINITE, square_root(multiply_add(a, a, b * b)) * scale);
}
