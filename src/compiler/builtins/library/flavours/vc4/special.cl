// The error and gamma functions.
#include "src/compiler/builtins/library/flavours/vc4/exponential.h"

DECLARE(__pcl_common_erf, float)
DECLARE(__pcl_common_lgamma, float)
DECLARE(__pcl_common_tgamma, float)

COMPONENTWISE float erf(float x) {
  return keep_nan(x, with_sign_of(pick(exceeds(x, 4), 1, magnitude_up_to(__pcl_common_erf(x), 1)), x));
}

COMPONENTWISE float erfc(float x) {
  const float a = magnitude_up_to(x, 10), reciprocal = total(precise_quotient(1, a + ERFC_PIVOT));
  const float scaled = POLYNOMIAL((a - ERFC_PIVOT) * reciprocal, ERFC_TERMS) * reciprocal;
  const float tail = scaled_exp(exact_product(a, -a), scaled);
  return keep_nan(x, pick(is_zero(x), 1, pick(has_sign_bit(x), 2 - tail, tail)));
}

COMPONENTWISE float lgamma(float x) { return keep_nan(x, __pcl_common_lgamma(x)); }

// The common function's loop would not end for NaN or -infinity.
COMPONENTWISE float tgamma(float x) {
  return keep_nan(x, pick(is_zero(x), with_sign_of(INFINITY, x), __pcl_common_tgamma(bounded(x, 0x1p24f))));
}
