// Exponentials and the hyperbolic functions.
#include "src/compiler/builtins/library/flavours/vc4/exponential.h"

HELPER float exp_in_range(float x) {
  const doublings d = nearest_doublings(x * M_LOG2E_F);
  return doubled(POLYNOMIAL(total(less_ln2s(x, d.n)), 1, EXP_TERMS), d);
}

HELPER float exp2_in_range(float x) {
  const doublings d = nearest_doublings(x);
  return doubled(POLYNOMIAL(x - d.n, 1, EXP2_TERMS), d);
}

HELPER float exp10_in_range(float x) {
  const doublings d = nearest_doublings(x * (float)(M_LN10 / M_LN2));
  return doubled(POLYNOMIAL(x - d.n * PART(0, LOG10_2_PARTS) - d.n * PART(1, LOG10_2_PARTS), 1, EXP10_TERMS), d);
}

DEFINE_WITH_SPECIALS(exp, exp_in_range(bounded(x, EXP_LIMIT)), keep_nan(x, finite))
DEFINE_WITH_SPECIALS(exp2, exp2_in_range(bounded(x, 160)), keep_nan(x, finite))
DEFINE_WITH_SPECIALS(exp10, exp10_in_range(bounded(x, 48)), keep_nan(x, finite))

// Past this, sinh and cosh overflow; up to it, a quarter of 2^n does not.
#define HYPERBOLIC_HIGHEST 89.5f
// Past this, e^-x is lost beside 1.
#define SATURATION 32

// e^x = 2^n * (1 + r + odd + even), and e^-x = 2^-n * (1 - r - odd + even). Only the small terms are inexact.
typedef struct expansion {
  int n;
  float r, odd, even;
} expansion;

HELPER expansion expand(float x) {
  const float terms[] = {EXPM1_TERMS};
  const int count = sizeof terms / sizeof terms[0];
  const doublings d = nearest_doublings(x * M_LOG2E_F);
  const pair parts = less_ln2s(x, d.n);
  const float r = total(parts), z = r * r;
  return (expansion){d.biased - 2 * BIAS, parts.HIGH, parts.LOW + r * z * horner(z, terms, count, 1, 2),
                     z * horner(z, terms, count, 0, 2)};
}

// (e^x - 1) / 4, for x from -SATURATION to HYPERBOLIC_HIGHEST.
HELPER float quarter_of_expm1(float x) {
  const expansion e = expand(x);
  const float scale = power_of_two(e.n - 2);
  return (scale - 0.25f + scale * e.r) + scale * (e.odd + e.even);
}

// (e^|x| + sign * e^-|x|) / 2
HELPER float hyperbolic(float x, float sign) {
  const expansion e = expand(magnitude_up_to(x, HYPERBOLIC_HIGHEST));
  const float up = power_of_two(e.n - 2), down = sign * power_of_two(-MIN(e.n, SATURATION) - 2);
  const pair level = exact_sum(up, down);
  const float slope = up - down;
  return 2 * ((level.HIGH + slope * e.r) + (level.HIGH * e.even + slope * e.odd + level.LOW));
}

HELPER float unless_negligible(float x, float result) { return pick(!exceeds(x, NEGLIGIBLE) | is_nan(x), x, result); }

COMPONENTWISE float expm1(float x) {
  const float result = 4 * quarter_of_expm1(bounded(x, HYPERBOLIC_HIGHEST));
  return unless_negligible(x, pick(has_sign_bit(x) & exceeds(x, SATURATION), -1, result));
}

COMPONENTWISE float sinh(float x) { return unless_negligible(x, with_sign_of(hyperbolic(x, -1), x)); }
COMPONENTWISE float cosh(float x) { return keep_nan(x, hyperbolic(x, 1)); }

COMPONENTWISE float tanh(float x) {
  const float q = quarter_of_expm1(2 * magnitude(x)), result = total(precise_quotient(q, q + 0.5f));
  return unless_negligible(x, with_sign_of(pick(exceeds(x, 9), 1, magnitude_up_to(result, 1)), x));
}
