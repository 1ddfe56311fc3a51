// The parts of an exponential: e^x = 2^n * e^r, with n an integer and |r| <= ln(2) / 2.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_EXPONENTIAL_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_EXPONENTIAL_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

// Outside these, e^x rounds to zero or infinity.
#define EXP_LOWEST BY_PRECISION(-104, -746)
#define EXP_HIGHEST BY_PRECISION(89, 710)

// n travels as n + EXP_ROUNDER, whose low bits are the sum of the biased exponents of two factors of 2^n.
#define EXP_ROUNDER (ROUNDER + 2 * BIAS)

HELPER T round_exponent(T x, T log2_base) { return multiply_add(x, log2_base, EXP_ROUNDER); }

HELPER T subtract_ln2s(T x, T n) {
  return multiply_add(n, -PART(1, LN2_PARTS), multiply_add(n, -PART(0, LN2_PARTS), x));
}

// x * 2^n. With two factors it overflows and becomes denormal as it should.
HELPER T scale_by_exponent(T x, T rounded) {
  if (has_maths_operations()) return times_power_of_two(x, rounded - EXP_ROUNDER);
  const UNSIGNED first = to_bits(rounded) >> 1 << FRACTION_BITS;
  const UNSIGNED second = (to_bits(rounded) << FRACTION_BITS) - first;
  return x * from_bits(first) * from_bits(second);
}

HELPER T reduced_expm1(T r) { return multiply_add(r * r, POLYNOMIAL(r, EXPM1_TERMS), r); }

// Where a table is one instruction, a double's n is a multiple of 1/16, which halves the polynomial.
#if BITS == 64
#define HAS_EXP_TABLE has_maths_operations()
#define SLOPE(r, terms) (HAS_EXP_TABLE ? POLYNOMIAL(r, SHORT_##terms) : POLYNOMIAL(r, terms))
HELPER T exp2_of_fraction(T rounded) { return look_up(to_bits(rounded), EXP2_TABLE); }
#else
#define HAS_EXP_TABLE false
#define SLOPE(r, terms) POLYNOMIAL(r, terms)
HELPER T exp2_of_fraction(T rounded) { return 1; }
#endif

typedef struct exp_step {
  T n, rounded;
} exp_step;

HELPER exp_step nearest_step(T x, T log2_base) {
  const T rounder = pick(HAS_EXP_TABLE, ROUNDER / 16, EXP_ROUNDER);
  const T rounded = multiply_add(x, log2_base, rounder);
  return (exp_step){rounded - rounder, rounded};
}

// factor * 2^n * (1 + r * slope)
HELPER T exp_from_step(exp_step step, T r, T slope, T factor) {
  if (!has_maths_operations()) return scale_by_exponent(factor * multiply_add(r, slope, 1), step.rounded);
  const T start = factor * exp2_of_fraction(step.rounded);
  return times_power_of_two(multiply_add(start * r, slope, start), step.n);
}

// factor * e^(x + x_low), for x from EXP_LOWEST to a little over EXP_HIGHEST.
HELPER T exp_in_range(T x, T x_low, T factor) {
  const exp_step step = nearest_step(x, (T)M_LOG2E);
  const T r = subtract_ln2s(x, step.n) + x_low;
  return exp_from_step(step, r, SLOPE(r, EXP_TERMS), factor);
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_EXPONENTIAL_H_
