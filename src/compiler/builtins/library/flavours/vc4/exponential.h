// e^x = 2^n * e^r, with n an integer and |r| <= ln(2) / 2.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_EXPONENTIAL_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_EXPONENTIAL_H_

#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

// Past this, e^x is infinite and e^-x is zero.
#define EXP_LIMIT 96

typedef struct doublings {
  float n;
  int biased;  // the sum of the biased exponents of two factors of 2^n
} doublings;

// A conversion truncates, so the sum is kept positive.
HELPER doublings nearest_doublings(float exponent) {
  const int biased = exponent + (2 * BIAS + 0.5f);
  return (doublings){(float)biased - 2 * BIAS, biased};
}

// With two factors it overflows and vanishes as it should.
HELPER float doubled(float x, doublings d) {
  const uint first = (uint)d.biased >> 1 << FRACTION_BITS;
  return x * from_bits(first) * from_bits(((uint)d.biased << FRACTION_BITS) - first);
}

// x - n ln(2). The high part is exact.
HELPER pair less_ln2s(float x, float n) { return (pair)(x - n * PART(0, LN2_PARTS), n * -PART(1, LN2_PARTS)); }

// factor * e^x
HELPER float scaled_exp(pair x, float factor) {
  const doublings d = nearest_doublings(total(x) * M_LOG2E_F);
  const pair parts = less_ln2s(x.HIGH, d.n);
  const float r = parts.HIGH + (parts.LOW + x.LOW);
  return doubled(factor * (1 + (r * POLYNOMIAL(r, 1, EXPM1_TERMS) + NUDGE)), d);
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_EXPONENTIAL_H_
