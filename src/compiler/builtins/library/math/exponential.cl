// Exponentials and the hyperbolic functions.
#include "src/compiler/builtins/library/math/exponential.h"

COMPONENTWISE T exp(T x) {
  x = within(x, EXP_LOWEST, EXP_HIGHEST);
  const T rounded = round_exponent(x, (T)M_LOG2E);
  return scale_by_exponent(reduced_exp(reduce_by_ln2(x, rounded)), rounded);
}

COMPONENTWISE T exp2(T x) {
  x = within(x, -BIAS - FRACTION_BITS - 2, BIAS + 2);
  const T rounded = x + EXP_ROUNDER;
  return scale_by_exponent(POLYNOMIAL(x - (rounded - EXP_ROUNDER), 1, EXP2_TERMS), rounded);
}

COMPONENTWISE T exp10(T x) {
  x = within(x, BY_PRECISION(-46, -324), BY_PRECISION(39, 309));
  const T rounded = round_exponent(x, (T)(M_LN10 / M_LN2));
  const T n = rounded - EXP_ROUNDER;
  const T r = multiply_add(n, -PART(1, LOG10_2_PARTS), multiply_add(n, -PART(0, LOG10_2_PARTS), x));
  return scale_by_exponent(POLYNOMIAL(r, 1, EXP10_TERMS), rounded);
}

// Past this, sinh and cosh overflow; up to it, a quarter of e^x does not.
#define HYPERBOLIC_HIGHEST BY_PRECISION(89.5, 710.6)
// Past this, e^-x is lost beside 1.
#define SATURATION BY_PRECISION(20, 40)

// (e^x - offset) / 4, for x in [-SATURATION, HYPERBOLIC_HIGHEST].
HELPER T quarter_of_exp_minus(T x, T offset) {
  const T rounded = round_exponent(x, (T)M_LOG2E);
  const T scale = from_bits((to_bits(rounded) - BIAS - 2) << FRACTION_BITS);
  return multiply_add(scale, reduced_expm1(reduce_by_ln2(x, rounded)), scale - offset / 4);
}

COMPONENTWISE T expm1(T x) {
  return pick(magnitude(x) < NEGLIGIBLE, x, 4 * quarter_of_exp_minus(within(x, -SATURATION, EXP_HIGHEST), 1));
}

COMPONENTWISE T sinh(T x) {
  const T q = quarter_of_exp_minus(at_most(magnitude(x), HYPERBOLIC_HIGHEST), 1);
  return pick(magnitude(x) < NEGLIGIBLE, x, with_sign_of(multiply_add(q, 2, q / (q + (T)0.25) / 2), x));
}

COMPONENTWISE T cosh(T x) {
  const T q = quarter_of_exp_minus(at_most(magnitude(x), HYPERBOLIC_HIGHEST), 0);
  return multiply_add(q, 2, (T)0.125 / q);
}

COMPONENTWISE T tanh(T x) {
  const T q = quarter_of_exp_minus(at_most(2 * magnitude(x), SATURATION), 1);
  return pick(magnitude(x) < NEGLIGIBLE, x, with_sign_of(q / (q + (T)0.5), x));
}
