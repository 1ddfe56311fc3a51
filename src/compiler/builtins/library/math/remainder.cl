// Exact remainders.
#include "src/compiler/builtins/library/math/arithmetic.h"

// The quotient up to which a step of division is exact without FMA.
#define SHORT_QUOTIENT_BITS (FRACTION_BITS / 2 - 1)

typedef struct division {
  T quotient, rest;
} division;

// For x >= 0 and a finite y > 0, with a short quotient.
HELPER division divide(T x, T y) {
  const T quotient = round_to_zero(x / y);
  const T y_high = upper_half(y);
  const T rest = __pcl_has_fma() ? fused(-quotient, y, x) : x - quotient * y_high - quotient * (y - y_high);
  // The division may have rounded up to an integer.
  return (division){pick(rest < 0, quotient - 1, quotient), pick(rest < 0, rest + y, rest)};
}

SLOW_PATH T __pcl_long_remainder(T x, T y) {
  if (!(x < INFINITE) | !(y > 0)) return NOT_A_NUMBER;
  const T step = power_of_two(SHORT_QUOTIENT_BITS);
  T divisor = y;
  while (divisor * step <= x) divisor *= step;
  for (; x >= y; divisor /= step) x = divide(x, divisor).rest;
  return x;
}

HELPER T remainder_of_magnitudes(T x, T y) {
  const division result = divide(x, y);
  const T limit = power_of_two(__pcl_has_fma() ? FRACTION_BITS : SHORT_QUOTIENT_BITS);
  return RARELY(!(result.quotient < limit) | (y == INFINITE)) ? __pcl_long_remainder(x, y) : result.rest;
}

// Where denormals count as zero, the last places of a tiny y would be lost, so both operands are scaled up.
HELPER bool needs_lift(T y) { return BITS == 32 && __pcl_flushes_denormals() && magnitude(y) < 0x1p-100f; }
HELPER T lifted(T x, T y) { return x * pick(needs_lift(y), 0x1p32f, 1); }
HELPER T lowered(T x, T y) { return x * pick(needs_lift(y), 0x1p-32f, 1); }

// It is first reduced by a multiple of 128 y, so that it cannot overflow.
HELPER T lifted_dividend(T x, T y) {
  if (RARELY(needs_lift(y))) x = with_sign_of(__pcl_long_remainder(magnitude(x), magnitude(y) * 0x1p39f), x);
  return lifted(x, y);
}

// With FMA, a rest that comes out in the right interval is exact, however large the quotient.
HELPER T truncated_rest(T x, T y) {
  const T a = magnitude(x), b = magnitude(y);
  if (!__pcl_has_fma()) return with_sign_of(remainder_of_magnitudes(a, b), x);
  const T rest = fused(-round_to_zero(a / b), b, a);
  return with_sign_of(RARELY(!((rest >= 0) & (rest < b))) ? remainder_of_magnitudes(a, b) : rest, x);
}

COMPONENTWISE T fmod(T x, T y) { return lowered(truncated_rest(lifted_dividend(x, y), lifted(y, y)), y); }

// The quotient is the nearest integer, and keeps its low seven bits.
HELPER division divide_to_nearest(T x, T y) {
  const T b = magnitude(y);
  const T a = remainder_of_magnitudes(magnitude(x), 128 * b);
  const division down = divide(a, b);
  const T rest = pick(b == INFINITE, a, down.rest);
  const bool goes_up = (2 * rest > b) | ((2 * rest == b) & (b < INFINITE) & !is_integer(down.quotient / 2));
  const T quotient = pick(is_nan(rest), 0, down.quotient + pick(goes_up, 1, 0));
  return (division){pick(quotient == 128, 0, quotient), times_sign_of(pick(goes_up, rest - b, rest), x)};
}

HELPER T nearest_rest(T x, T y) {
  if (!__pcl_has_fma()) return divide_to_nearest(x, y).rest;
  const T rest = fused(-round_to_even(magnitude(x) / y), y, magnitude(x));
  return RARELY(!(magnitude(rest + rest) < magnitude(y))) ? divide_to_nearest(x, y).rest : times_sign_of(rest, x);
}

COMPONENTWISE T remainder(T x, T y) { return lowered(nearest_rest(lifted_dividend(x, y), lifted(y, y)), y); }

#define DEFINE_REMQUO(space, ...)                                                   \
  COMPONENTWISE T remquo(T x, T y, space int *quotient) {                           \
    const division result = divide_to_nearest(lifted_dividend(x, y), lifted(y, y)); \
    *quotient = (int)times_sign_of(times_sign_of(result.quotient, x), y);           \
    return lowered(result.rest, y);                                                 \
  }
EACH_WRITABLE_SPACE(DEFINE_REMQUO)
