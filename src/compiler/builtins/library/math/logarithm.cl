// Logarithms and the inverse hyperbolic functions.
#include "src/compiler/builtins/library/math/logarithm.h"

HELPER log_parts split(T x) {
  const log_parts parts = split_normal(x);
  return RARELY(!is_positive_normal(x)) ? split_any(x) : parts;
}

HELPER T plus_tail(T sum, T f) {
  const pair tail = log1p_tail(f);
  return multiply_add(tail.x, tail.y, sum);
}

COMPONENTWISE T log(T x) {
  RETURN_LOG_IF_TABULATED(x, LOG_PIECES, fused(n, M_LN2_F, f * slope))
  const log_parts parts = split(x);
  return plus_tail(multiply_add(parts.n, (T)M_LN2, parts.f), parts.f);
}

COMPONENTWISE T log2(T x) {
  RETURN_LOG_IF_TABULATED(x, LOG2_PIECES, fused(f, slope, n))
  const log_parts parts = split(x);
  return multiply_add(plus_tail(parts.f, parts.f), (T)M_LOG2E, parts.n);
}

// In two parts, so that powers of ten give whole numbers. Both are positive, since n may be infinite.
HELPER T plus_log10_of_twos(T sum, T n) {
  const T shift = BY_PRECISION(0, 0x1p-33);
  return multiply_add(n, PART(0, LOG10_2_PARTS) - shift, multiply_add(n, PART(1, LOG10_2_PARTS) + shift, sum));
}

COMPONENTWISE T log10(T x) {
  RETURN_LOG_IF_TABULATED(x, LOG10_PIECES, plus_log10_of_twos(f * slope, n))
  const log_parts parts = split(x);
  const pair tail = log1p_tail(parts.f);
  const T fraction = multiply_add(parts.f, (T)M_LOG10E, tail.x * tail.y * (T)M_LOG10E);
  return plus_log10_of_twos(fraction, parts.n);
}

COMPONENTWISE T log1p(T x) {
  const T u = 1 + x;
  const log_parts parts = split_normal(u);
  // Near zero x is f itself. Elsewhere, what rounding took from 1 + x comes back through the derivative.
  const T f = pick(parts.n == 0, x, parts.f);
  const T lost = x - (u - 1);
  const T correction = pick(parts.n == 0, 0, has_maths_operations() ? lost * reciprocal_estimate(u) : lost / u);
  const T tail = plus_tail(multiply_add(parts.n, PART(1, LN2_PARTS), correction), f);
  const T result = multiply_add(parts.n, PART(0, LN2_PARTS), f) + tail;
  const bool is_unchanged = (magnitude(x) < NEGLIGIBLE) | (x == INFINITE);
  return pick(u > 0, pick(is_unchanged, x, result), pick(u == 0, -INFINITE, NOT_A_NUMBER));
}

// Past this, asinh(x) and acosh(x) are log(2 x).
#define LARGE BY_PRECISION(0x1p12, 0x1p27)

HELPER T log_of_twice_or_log1p(T x, T argument) {
  return log1p(pick(x > LARGE, x - 1, argument)) + pick(x > LARGE, (T)M_LN2, 0);
}

COMPONENTWISE T asinh(T x) {
  const T a = magnitude(x);
  return with_sign_of(log_of_twice_or_log1p(a, a + a * a / (1 + square_root(multiply_add(a, a, 1)))), x);
}

COMPONENTWISE T acosh(T x) {
  const T t = x - 1;
  return pick(x < 1, NOT_A_NUMBER, log_of_twice_or_log1p(x, t + square_root(multiply_add(t, t, 2 * t))));
}

COMPONENTWISE T atanh(T x) {
  const T a = magnitude(x);
  return times_sign_of(log1p(2 * a / (1 - a)) / 2, x);
}
