// The logarithm and the exponent of a power, in extra precision.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_POWER_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_POWER_H_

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

HELPER pair half_log(log_parts parts) {
  const pair fraction = half_log1p(parts.f);
  const pair sum = exact_sum(parts.n * (PART(0, LN2_PARTS) / 2), fraction.HIGH);
  return (pair)(sum.HIGH, multiply_add(parts.n, PART(1, LN2_PARTS) / 2, sum.LOW) + fraction.LOW);
}

HELPER pair multiply_pairs(pair a, T y, T y_low) {
  pair product = exact_product(y, a.HIGH);
  product.LOW = multiply_add(y, a.LOW, product.LOW);
  if (!__builtin_constant_p(y_low)) product.LOW = multiply_add(y_low, a.HIGH + a.LOW, product.LOW);
  return product;
}

// A float cannot hold every int.
HELPER pair to_pair(int n) {
  const int low = n % 256;
  return exact_sum(n - low, low);
}

HELPER pair reciprocal_of(int n) {
  const pair whole = to_pair(n);
  const T y = 1 / whole.HIGH;
  return (pair)(y, multiply_add(-y, whole.LOW, residual(1, y, whole.HIGH)) * y);
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_POWER_H_
