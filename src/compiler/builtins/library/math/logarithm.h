// The parts of a logarithm: x = 2^n * (1 + f), with 1 + f in [sqrt(1/2), sqrt(2)).
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

typedef struct log_parts {
  T n, f;
} log_parts;

HELPER log_parts to_log_parts(decomposed parts) { return (log_parts){parts.exponent, parts.significand - 1}; }

HELPER log_parts split_positive(T x) { return to_log_parts(decompose(x, (T)M_SQRT1_2)); }

// Where the logarithm of x is infinite or NaN, so is n, and f is some finite number.
HELPER log_parts split_for_log(T x) {
  log_parts parts = split_positive(x);
  parts.n = pick(x > 0, pick(x == INFINITE, INFINITE, parts.n), pick(x == 0, -INFINITE, NOT_A_NUMBER));
  return parts;
}

// log(1 + f) - f.
HELPER T log1p_tail(T f) {
#if BITS == 32
  return f * f * POLYNOMIAL(f, LOG1P_TERMS);
#else
  // log(1 + f) = 2 atanh(s), and 2 s = f - s f.
  const T s = f / (2 + f), z = s * s;
  return s * multiply_add(2 * z, POLYNOMIAL(z, ATANH_TERMS), -f);
#endif
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_
