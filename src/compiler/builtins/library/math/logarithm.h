// The parts of a logarithm: x = 2^n * (1 + f), with 1 + f in [sqrt(1/2), sqrt(2)).
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

typedef struct log_parts {
  T n, f;
} log_parts;

HELPER log_parts to_log_parts(decomposed parts) { return (log_parts){parts.exponent, parts.significand - 1}; }

HELPER log_parts split_normal(T x) { return to_log_parts(decompose_normal(x, (T)M_SQRT1_2)); }

// Where the logarithm of x is infinite or NaN, so is n, and f is some finite number.
HELPER log_parts split_any(T x) {
  log_parts parts = to_log_parts(decompose(x, (T)M_SQRT1_2));
  parts.n = pick(x > 0, pick(x == INFINITE, INFINITE, parts.n), pick(x == 0, -INFINITE, NOT_A_NUMBER));
  return parts;
}

HELPER bool is_positive_normal(T x) { return __builtin_isfpclass(x, __FPCLASS_POSNORMAL); }

// log(1 + f) - f, as two factors, for the caller to fuse with an addition.
HELPER pair log1p_tail(T f) {
#if BITS == 32
  return (pair)(f * f, POLYNOMIAL(f, LOG1P_TERMS));
#else
  // log(1 + f) = 2 atanh(s), and 2 s = f - s f.
  const T s = f / (2 + f), z = s * s;
  return (pair)(s, multiply_add(z, POLYNOMIAL(z, TWICE_ATANH_TERMS), -f));
#endif
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_LOGARITHM_H_
