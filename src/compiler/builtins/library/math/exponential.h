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

HELPER T reduce_by_ln2(T x, T rounded) {
  const T n = rounded - EXP_ROUNDER;
  return multiply_add(n, -PART(1, LN2_PARTS), multiply_add(n, -PART(0, LN2_PARTS), x));
}

// x * 2^n. With two factors it overflows and becomes denormal as it should.
HELPER T scale_by_exponent(T x, T rounded) {
  const UNSIGNED first = to_bits(rounded) >> 1 << FRACTION_BITS;
  const UNSIGNED second = (to_bits(rounded) << FRACTION_BITS) - first;
  return x * from_bits(first) * from_bits(second);
}

HELPER T reduced_exp(T r) { return POLYNOMIAL(r, 1, EXP_TERMS); }
HELPER T reduced_expm1(T r) { return multiply_add(r * r, POLYNOMIAL(r, EXPM1_TERMS), r); }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_EXPONENTIAL_H_
