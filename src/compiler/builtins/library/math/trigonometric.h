// Sines and cosines of angles already reduced to quarter turns.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_TRIGONOMETRIC_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_TRIGONOMETRIC_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

// quarters * pi / 2 + r, with |r| <= pi / 4. Only the low two bits of `quarters` count.
typedef struct angle {
  T r;
  UNSIGNED quarters;
} angle;

HELPER T negate_if_odd(T x, UNSIGNED count) { return from_bits(to_bits(x) ^ count << (BITS - 1)); }
HELPER T reduced_sin(T r) { return multiply_add(r * (r * r), POLYNOMIAL(r * r, SIN_TERMS), r); }
HELPER T reduced_cos(T r) { return POLYNOMIAL(r * r, 1, COS_TERMS); }

HELPER T sine(angle a) {
  return negate_if_odd(pick(a.quarters & 1, reduced_cos(a.r), reduced_sin(a.r)), a.quarters >> 1);
}

HELPER T cosine(angle a) { return sine((angle){a.r, a.quarters + 1}); }

HELPER T tangent(angle a) {
  const T s = reduced_sin(a.r), c = reduced_cos(a.r);
  return pick(a.quarters & 1, -c, s) / pick(a.quarters & 1, s, c);
}

// sin(x + quarters * pi / 2), for any x >= 1.
SLOW_PATH double __pcl_sin_of_large(double x, uint quarters);

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_TRIGONOMETRIC_H_
