// Powers, as e^(y log x) with the logarithm in extra precision: its error is multiplied by up to EXP_HIGHEST.
#include "src/compiler/builtins/library/math/exponential.h"
#include "src/compiler/builtins/library/math/logarithm.h"

// log(1 + f) / 2 = atanh(s) = s + s^3 / 3 + ..., where s = f / (2 + f).
HELPER pair half_log1p(T f) {
  const T reciprocal = 1 / (2 + f);
  const T s = f * reciprocal;
  const T s_low = residual(multiply_add(s, -2, f), s, f) * reciprocal;
#if BITS == 32
  const T z = s * s;
  return (pair)(s, multiply_add(z, multiply_add(s, POLYNOMIAL(z, ATANH_TERMS), s_low), s_low));
#else
  const pair square = exact_product(s, s);
  const pair cube = exact_product(square.HIGH, s);
  const T z = square.HIGH;
  const pair sum = exact_sum(s, cube.HIGH * PART(0, THIRD_PARTS));
  const T later = cube.HIGH * POLYNOMIAL(z, PART(1, THIRD_PARTS), ATANH_LATER_TERMS);
  const T low =
      multiply_add(multiply_add(square.LOW, s, cube.LOW), PART(0, THIRD_PARTS), multiply_add(z, s_low, s_low));
  return (pair)(sum.HIGH, sum.LOW + low + later);
#endif
}

// x^(y + y_low) for x >= 0 and a y that cannot overflow the product. It is NaN where y log x is.
HELPER T power(T x, T y, T y_low) {
  const log_parts parts = split_for_log(x);
  const pair fraction = half_log1p(parts.f);
  const pair sum = exact_sum(parts.n * (PART(0, LN2_PARTS) / 2), fraction.HIGH);
  const T low = multiply_add(parts.n, PART(1, LN2_PARTS) / 2, sum.LOW) + fraction.LOW;
  pair product = exact_product(2 * y, sum.HIGH);
  product.LOW = multiply_add(2 * y, low, product.LOW);
  if (!__builtin_constant_p(y_low)) product.LOW = multiply_add(2 * y_low, sum.HIGH + low, product.LOW);
  return exp_of_pair(product, pick(is_finite(parts.n), product.HIGH + product.LOW, product.HIGH));
}

// An even integer at which every power of a number other than 1 has overflowed or vanished.
#define HUGE_EXPONENT BY_PRECISION(0x1p40, 0x1p70)

HELPER T signed_power(T x, T y, T y_low, bool is_odd) {
  return times_sign_of(power(magnitude(x), y, y_low), pick(is_odd, x, 0));
}

COMPONENTWISE T pow(T x, T y) {
  y = within(y, -HUGE_EXPONENT, HUGE_EXPONENT);
  const T result = signed_power(x, y, 0, is_integer(y) & !is_integer(y / 2));
  const bool is_complex = (x < 0) & (x > -INFINITE) & !is_integer(y);
  return pick((x == 1) | (y == 0), 1, pick(is_complex, NOT_A_NUMBER, result));
}

COMPONENTWISE T powr(T x, T y) {
  const T result = power(x, within(y, -HUGE_EXPONENT, HUGE_EXPONENT), 0);
  return pick((x == 1) & is_infinite(y), NOT_A_NUMBER, result);
}

// A float cannot hold every int.
HELPER pair to_pair(int n) {
  const int low = n % 256;
  return exact_sum(n - low, low);
}

COMPONENTWISE T pown(T x, int n) {
  const pair y = to_pair(n);
  return pick(n == 0, 1, signed_power(x, y.HIGH, y.LOW, n & 1));
}

COMPONENTWISE T rootn(T x, int n) {
  const pair whole = to_pair(n);
  const T y = 1 / whole.HIGH;
  const T y_low = multiply_add(-y, whole.LOW, residual(1, y, whole.HIGH)) * y;
  return pick((n == 0) | ((x < 0) & !(n & 1)), NOT_A_NUMBER, signed_power(x, y, y_low, n & 1));
}
