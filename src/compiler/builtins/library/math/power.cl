// Powers, as e^(y log x) with the logarithm in extra precision: its error is multiplied by up to EXP_HIGHEST.
#include "src/compiler/builtins/library/math/exponential.h"
#include "src/compiler/builtins/library/math/power.h"

// log |x| / 2
HELPER pair half_log(T x) {
  log_parts parts = split_normal(x);
  if (RARELY(!is_positive_normal(x))) parts = split_any(magnitude(x));
  return half_log(parts);
}

#if BITS == 64
// log |x|, with maths operations. The significand times a reciprocal of five bits is exactly 1 + z.
HELPER pair tabulated_log(double x) {
  const double significand = significand_in(x, FROM_ONE);
  const double rounded = reciprocal_estimate(significand) + ROUNDER / 32, reciprocal = rounded - ROUNDER / 32;
  const double z = fused(significand, reciprocal, -1);
  const double exponent = binary_exponent(x), n = pick(reciprocal < 0.75, exponent + 1, exponent);
  const double start = fused(z, -0.5 * z, z), start_low = fused(z, -0.5 * z, z - start);
  const pair sum = exact_sum(fused(n, PART(0, LN2_PARTS), look_up(to_bits(rounded), LOG_HIGH_TABLE)), start);
  const double low = fused(n, PART(1, LN2_PARTS), look_up(to_bits(rounded), LOG_LOW_TABLE)) + start_low + sum.LOW;
  return (pair)(sum.HIGH, fused(z * z * z, POLYNOMIAL(z, SHORT_LOG1P_TERMS), low));
}
#endif

// (y + y_low) log |x|. Its sum is NaN if either factor or the product is not finite.
HELPER pair times_log(T x, T y, T y_low) {
#if BITS == 64
  if (has_maths_operations()) return multiply_pairs(tabulated_log(x), y, y_low);
#endif
  return multiply_pairs(half_log(x), 2 * y, 2 * y_low);
}

// |x|^(y + y_low), or NaN where y log |x| is NaN. It sets `is_unusual` unless x and the result are both positive and
// normal; only then has the caller any special case to consider.
HELPER T power(T x, T y, T y_low, private bool *is_unusual) {
  const pair product = times_log(x, y, y_low);
  const T sum = product.HIGH + product.LOW;
  const exp_step step = nearest_step(sum, (T)M_LOG2E);
  const T r =
      multiply_add(step.n, -PART(0, LN2_PARTS), product.HIGH) + multiply_add(step.n, -PART(1, LN2_PARTS), product.LOW);
  const T slope = HAS_EXP_TABLE ? SLOPE(r, EXP_TERMS) : POLYNOMIAL(r, 1, EXPM1_TERMS);
  T result = has_maths_operations()
                 ? exp_from_step(step, r, slope, 1)
                 : multiply_add(r, slope, 1) * from_bits((to_bits(step.rounded) - BIAS) << FRACTION_BITS);

  *is_unusual = !is_positive_normal(x) | !(magnitude(sum) < BY_PRECISION(87, 708));
  if (RARELY(*is_unusual)) {
    const T rough = y * (magnitude(x) - 1);  // has the right sign, even where `sum` is NaN
    const T limit = pick(rough > 0, INFINITE, pick(rough < 0, 0, NOT_A_NUMBER));
    result = pick(magnitude(sum) < 1 - EXP_LOWEST, exp_from_step(step, r, slope, 1), limit);
  }
  return result;
}

COMPONENTWISE T pow(T x, T y) {
  bool is_unusual;
  const T result = power(x, y, 0, &is_unusual);
  if (!RARELY(is_unusual)) return result;
  const bool is_odd = is_integer(y) & !is_integer(y / 2);
  const bool is_complex = (x < 0) & (x > -INFINITE) & !is_integer(y);
  const bool is_one = (x == 1) | (y == 0);
  const T unsigned_result = pick((x == -1) & !is_nan(y), 1, result);
  return pick(is_one, 1, pick(is_complex, NOT_A_NUMBER, times_sign_of(unsigned_result, pick(is_odd, x, 0))));
}

COMPONENTWISE T powr(T x, T y) {
  bool is_unusual;
  const T result = power(x, y, 0, &is_unusual);
  return pick(x < 0, NOT_A_NUMBER, pick((x == 1) & is_finite(y), 1, result));
}

HELPER T signed_power(T x, T y, T y_low, bool is_odd) {
  bool is_unusual;
  return times_sign_of(power(magnitude(x), y, y_low, &is_unusual), pick(is_odd, x, 0));
}

COMPONENTWISE T pown(T x, int n) {
  const pair y = to_pair(n);
  return pick(n == 0, 1, signed_power(x, y.HIGH, y.LOW, n & 1));
}

COMPONENTWISE T rootn(T x, int n) {
  const pair y = reciprocal_of(n);
  return pick((n == 0) | ((x < 0) & !(n & 1)), NOT_A_NUMBER, signed_power(x, y.HIGH, y.LOW, n & 1));
}
