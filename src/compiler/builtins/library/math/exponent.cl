// Functions that read or change an exponent.
#include "src/compiler/builtins/library/math/arithmetic.h"

// The step at the limit comes last, so a product that rounds before it vanishes anyway.
COMPONENTWISE T ldexp(T x, int n) {
  if (has_maths_operations()) return times_power_of_two(x, n);
  const int last = CLAMP(n, 1 - BIAS, BIAS);
  const int middle = CLAMP(n - last, 1 - BIAS, BIAS);
  const int first = CLAMP(n - last - middle, 1 - BIAS, BIAS);
  return x * power_of_two(first) * power_of_two(middle) * power_of_two(last);
}

HELPER int exponent_of(T x) {
  return has_maths_operations() ? (int)binary_exponent(x) : decompose(magnitude(x), 1).exponent;
}

COMPONENTWISE int ilogb(T x) {
  const int exponent = exponent_of(x);
  const int of_nonzero = is_finite(x) ? exponent : INT_MAX;  // which is FP_ILOGBNAN too
  return x == 0 ? FP_ILOGB0 : of_nonzero;
}

COMPONENTWISE T logb(T x) {
  if (has_maths_operations()) return binary_exponent(x);
  return pick(x == 0, -INFINITE, pick(is_finite(x), exponent_of(x), magnitude(x)));
}

#define DEFINE_FREXP(space, ...)                                     \
  COMPONENTWISE T frexp(T x, space int *exponent) {                  \
    const decomposed parts = decompose(magnitude(x), (T)0.5);        \
    const bool is_ordinary = (x != 0) & is_finite(x);                \
    *exponent = is_ordinary ? parts.exponent : 0;                    \
    return pick(is_ordinary, with_sign_of(parts.significand, x), x); \
  }
EACH_WRITABLE_SPACE(DEFINE_FREXP)
