// The error and gamma functions.
#include "src/compiler/builtins/library/math/exponential.h"

BUILTIN __attribute__((const)) T log(T x);
BUILTIN __attribute__((const)) T log1p(T x);
BUILTIN __attribute__((const)) T sinpi(T x);

HELPER T erfc_of_positive(T a) {
  a = at_most(a, BY_PRECISION(10.1, 27.3));  // where the result rounds to zero
  const T reciprocal = 1 / (a + ERFC_PIVOT);
  const pair square = exact_product(a, a);
  const T scaled = POLYNOMIAL((a - ERFC_PIVOT) * reciprocal, ERFC_TERMS) * reciprocal;
  return exp_in_range(-square.HIGH, -square.LOW, scaled);
}

#if BITS == 32
COMPONENTWISE float erf(float x) {
  x = within(x, -5, 5);
  const float u = x * POLYNOMIAL(x * x, ERF_TANGENT_TERMS);
  return u / square_root(multiply_add(u, u, 1));
}
#else
COMPONENTWISE double erf(double x) {
  if (has_maths_operations()) {
    const double a = magnitude(x), width = 0.375, rounded = multiply_add(a, 1 / width, ROUNDER);
    const double result = a * POLYNOMIAL(multiply_add(rounded - ROUNDER, -width, a), ERF_PIECES(to_bits(rounded)));
    return with_sign_of(pick(a > 5.8, 1, at_most(result, 1)), x);
  }
  return pick(magnitude(x) < 1, x * POLYNOMIAL(x * x, ERF_TERMS), with_sign_of(1 - erfc_of_positive(magnitude(x)), x));
}
#endif

COMPONENTWISE T erfc(T x) {
  const T tail = erfc_of_positive(magnitude(x));
  return pick(x == 0, 1, pick(x < 0, 2 - tail, tail));
}

// 1 / gamma(1 + f) - 1, where f is the distance from x to the nearest integer.
HELPER T reciprocal_gamma_tail(T x) {
  const T f = x - round_to_even(x);
  return f * POLYNOMIAL(f, RECIPROCAL_GAMMA_TERMS);
}

// `scale` times the factors that lead from gamma(1 + f) to gamma(x): multipliers above it and divisors below. Each
// is exact, and the product carries its rounding error along.
HELPER T recurrence_product(T x, T scale) {
  const T n = round_to_even(x);
  T factor = pick(n > 0, x - n + 1, x);
  pair product = (pair)(scale, 0);
#pragma nounroll
  for (T remaining = magnitude(n - 1); remaining > 0; remaining -= 1, factor += 1) {
    const pair next = exact_product(product.HIGH, factor);
    product = (pair)(next.HIGH, multiply_add(product.LOW, factor, next.LOW));
  }
  return product.HIGH + product.LOW;
}

HELPER bool is_pole(T x) { return (x <= 0) & is_integer(x); }

COMPONENTWISE T tgamma(T x) {
  // Beyond these, the result overflows or vanishes. Moving by an even number keeps its sign.
  const T lowest = BY_PRECISION(-44, -186), highest = BY_PRECISION(36, 172);
  const T near = pick(x < lowest, x - 2 * round_down(x / 2) + lowest, at_most(x, highest));
  const T scale = pick(magnitude(near) > 20, BY_PRECISION(0x1p-80, 0x1p-200), 1);
  const T product = recurrence_product(near, scale), reciprocal = 1 + reciprocal_gamma_tail(near);
  const T result = pick(round_to_even(near) > 0, product / reciprocal / scale, 1 / reciprocal / product * scale);
  return pick(is_pole(x), pick(x == 0, 1 / x, NOT_A_NUMBER), result);
}

#define STIRLING_LOWEST 12

HELPER T log_gamma(T x) {
  const T a = magnitude(x);
  if (a < STIRLING_LOWEST) {
    const T log_product = log(magnitude(recurrence_product(x, 1)));
    return pick(round_to_even(x) > 0, log_product, -log_product) - log1p(reciprocal_gamma_tail(x));
  }
  const T w = 1 / a;
  const T series =
      w * POLYNOMIAL(w * w, (T)1 / 12, (T)-1 / 360, (T)1 / 1260, (T)-1 / 1680, (T)1 / 1188, (T)-691 / 360360);
  const T stirling = multiply_add(a - (T)0.5, log(a) - 1, series + (T)0.41893853320467274178);  // (log(2 pi) - 1) / 2
  return x > 0 ? stirling : log((T)M_PI / magnitude(a * sinpi(a))) - stirling;
}

COMPONENTWISE T lgamma(T x) { return pick(is_pole(x) | is_infinite(x), INFINITE, log_gamma(x)); }

HELPER int sign_of_gamma(T x) {
  const int sign = (x < 0) & !is_integer(round_down(x) / 2) ? -1 : 1;
  return is_pole(x) ? 0 : sign;
}

#define DEFINE_LGAMMA_R(space, ...)                \
  COMPONENTWISE T lgamma_r(T x, space int *sign) { \
    *sign = sign_of_gamma(x);                      \
    return lgamma(x);                              \
  }
EACH_WRITABLE_SPACE(DEFINE_LGAMMA_R)
