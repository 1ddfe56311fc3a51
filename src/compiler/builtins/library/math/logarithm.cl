// Logarithms and the inverse hyperbolic functions.
#include "src/compiler/builtins/library/math/logarithm.h"

HELPER T natural_log(log_parts parts) { return multiply_add(parts.n, (T)M_LN2, parts.f + log1p_tail(parts.f)); }
HELPER T scaled_log1p(T f, T scale) { return multiply_add(f, scale, log1p_tail(f) * scale); }
HELPER T binary_log(log_parts parts) { return parts.n + scaled_log1p(parts.f, (T)M_LOG2E); }

HELPER T decimal_log(log_parts parts) {
  return multiply_add(parts.n, (T)0.30102999566398119521, scaled_log1p(parts.f, (T)M_LOG10E));
}

COMPONENTWISE T log(T x) { return natural_log(split_for_log(x)); }
COMPONENTWISE T log2(T x) { return binary_log(split_for_log(x)); }
COMPONENTWISE T log10(T x) { return decimal_log(split_for_log(x)); }

// -cl-fast-relaxed-math rules out NaN and infinity.
COMPONENTWISE T __pcl_relaxed_log(T x) { return natural_log(split_positive(x)); }
COMPONENTWISE T __pcl_relaxed_log2(T x) { return binary_log(split_positive(x)); }
COMPONENTWISE T __pcl_relaxed_log10(T x) { return decimal_log(split_positive(x)); }

COMPONENTWISE T log1p(T x) {
  const T u = 1 + x;
  const log_parts parts = to_log_parts(decompose_normal(u, (T)M_SQRT1_2));
  // Near zero x is f itself. Elsewhere, what rounding took from 1 + x comes back through the derivative.
  const T f = pick(parts.n == 0, x, parts.f);
  const T correction = pick(parts.n == 0, 0, (x - (u - 1)) / u);
  const T tail = log1p_tail(f) + multiply_add(parts.n, PART(1, LN2_PARTS), correction);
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
