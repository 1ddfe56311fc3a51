// Exponentials and the hyperbolic functions.
#include "src/compiler/builtins/library/math/exponential.h"

// Adding this changes nothing, so the compiler drops it.
#define NOTHING ((T) - 0.0)

COMPONENTWISE T exp(T x) { return exp_in_range(within(x, EXP_LOWEST, EXP_HIGHEST), NOTHING, 1); }

COMPONENTWISE T exp2(T x) {
  if (has_maths_operations()) {
    const T r = distance_from_step(x, BITS == 64 ? STEP_OF_A_SIXTEENTH : STEP_OF_ONE);
    return exp_from_step((exp_step){x - r, nearest_step(x, 1).rounded}, r, SLOPE(r, EXP2_TERMS), 1);
  }
  x = within(x, -BIAS - FRACTION_BITS - 2, BIAS + 2);
  const exp_step step = nearest_step(x, 1);
  return exp_from_step(step, x - step.n, POLYNOMIAL(x - step.n, EXP2_TERMS), 1);
}

COMPONENTWISE T exp10(T x) {
  x = within(x, BY_PRECISION(-46, -324), BY_PRECISION(39, 309));
  const exp_step step = nearest_step(x, (T)(M_LN10 / M_LN2));
  const T r = multiply_add(step.n, -PART(1, LOG10_2_PARTS), multiply_add(step.n, -PART(0, LOG10_2_PARTS), x));
  return exp_from_step(step, r, SLOPE(r, EXP10_TERMS), 1);
}

// Past this, sinh and cosh overflow; up to it, a quarter of e^x does not.
#define HYPERBOLIC_HIGHEST BY_PRECISION(89.5, 710.6)
// Past this, e^-x is lost beside 1.
#define SATURATION BY_PRECISION(20, 40)

// (e^x - offset) / 4, for x in [-SATURATION, HYPERBOLIC_HIGHEST].
HELPER T quarter_of_exp_minus(T x, T offset) {
  const T rounded = round_exponent(x, (T)M_LOG2E);
  const T scale = from_bits((to_bits(rounded) - BIAS - 2) << FRACTION_BITS);
  return multiply_add(scale, reduced_expm1(subtract_ln2s(x, rounded - EXP_ROUNDER)), scale - offset / 4);
}

COMPONENTWISE T expm1(T x) {
  return pick(magnitude(x) < NEGLIGIBLE, x, 4 * quarter_of_exp_minus(within(x, -SATURATION, EXP_HIGHEST), 1));
}

COMPONENTWISE T sinh(T x) {
  const T q = quarter_of_exp_minus(at_most(magnitude(x), HYPERBOLIC_HIGHEST), 1);
  return pick(magnitude(x) < NEGLIGIBLE, x, with_sign_of(multiply_add(q, 2, q / (q + (T)0.25) / 2), x));
}

COMPONENTWISE T cosh(T x) {
  const T a = at_most(magnitude(x), HYPERBOLIC_HIGHEST);
  const T q = HAS_EXP_TABLE ? exp_in_range(a, NOTHING, (T)0.25) : quarter_of_exp_minus(a, 0);
  return multiply_add(q, 2, (T)0.125 / q);
}

COMPONENTWISE T tanh(T x) {
  const T q = quarter_of_exp_minus(at_most(2 * magnitude(x), SATURATION), 1);
  return pick(magnitude(x) < NEGLIGIBLE, x, with_sign_of(q / (q + (T)0.5), x));
}
