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

#if BITS == 32
// Needs maths operations. Here 1 + f is in [3/4, 3/2), and `piece` says where; f is NaN for a negative x.
typedef struct log_piece {
  float n, f;
  uint piece;
} log_piece;

HELPER log_piece find_log_piece(float x) {
  const float significand = significand_in(x, FROM_THREE_QUARTERS | NAN_IF_NEGATIVE);
  return (log_piece){binary_exponent(x) - binary_exponent(significand), significand - 1,
                     to_bits(significand) >> (FRACTION_BITS - 4)};
}

// `result` is an expression of n, f and the slope, which is the logarithm of 1 + f over f.
#define RETURN_LOG_IF_TABULATED(x, pieces, result)                           \
  if (has_maths_operations()) {                                              \
    const log_piece at = find_log_piece(x);                                  \
    const float n = at.n, f = at.f, slope = POLYNOMIAL(f, pieces(at.piece)); \
    return result;                                                           \
  }
#else
#define RETURN_LOG_IF_TABULATED(x, pieces, result)
#endif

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
