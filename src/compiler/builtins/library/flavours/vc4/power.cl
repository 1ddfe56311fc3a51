// Powers, as e^(y log x) with the logarithm in extra precision.
#include "src/compiler/builtins/library/flavours/vc4/exponential.h"
#include "src/compiler/builtins/library/math/power.h"

// |x|^y, for any operands but NaN and an exponent of zero.
HELPER float power(float x, float y, float y_low) {
  const pair logarithm = half_log(split_normal(magnitude(x)));
  // Any larger exponent overflows too, unless the logarithm is zero.
  const pair product = multiply_pairs(exact_sum(logarithm.HIGH, logarithm.LOW), 2 * bounded(y, 0x1p40f), 2 * y_low);
  const bool is_extreme = is_zero(x) | exceeds(x, FLT_MAX) | exceeds(product.HIGH, EXP_LIMIT);
  return pick(is_extreme, pick(exceeds(x, 1) == has_sign_bit(y), 0, INFINITY), scaled_exp(product, 1));
}

HELPER float with_sign_if(bool is_odd, float result, float x) { return times_sign_of(result, pick(is_odd, x, 0)); }
HELPER bool is_negative(float x) { return has_sign_bit(x) & !is_zero(x); }

COMPONENTWISE float pow(float x, float y) {
  const float size = magnitude_up_to(y, 0x1p24f);  // from there on, all are even
  const int whole = size;
  const bool is_whole = rank((float)whole) == rank(size);
  const bool is_complex = is_negative(x) & !exceeds(x, FLT_MAX) & !is_whole;
  const float result = with_sign_if(is_whole & whole, power(x, y, 0), x);
  return pick((to_bits(x) == to_bits(1)) | is_zero(y), 1, nan_if(is_complex | is_nan(x) | is_nan(y), result));
}

COMPONENTWISE float powr(float x, float y) {
  const bool is_indeterminate = (is_zero(y) & (is_zero(x) | is_infinite(x))) | ((x == 1) & is_infinite(y));
  return nan_if(is_negative_or_nan(x) | is_nan(y) | is_indeterminate, power(x, y, 0));
}

COMPONENTWISE float pown(float x, int n) {
  const pair y = to_pair(n);
  return pick(n == 0, 1, keep_nan(x, with_sign_if(n & 1, power(x, y.HIGH, y.LOW), x)));
}

COMPONENTWISE float rootn(float x, int n) {
  const pair y = reciprocal_of(n);
  return nan_if((n == 0) | is_nan(x) | (is_negative(x) & !(n & 1)), with_sign_if(n & 1, power(x, y.HIGH, y.LOW), x));
}
