// Reciprocal square roots.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

HELPER T rsqrt_error(T x, T estimate) { return multiply_add(-(x * estimate), estimate, 1); }

// The error is NaN for zero and infinity, whose estimates are exact and survive any positive error.
HELPER T rsqrt_error_or_one(T x, T estimate) {
  const T error = rsqrt_error(x, estimate);
  return pick(error < 1, error, 1);
}

// Corrects the estimate, or a multiple of it. From 12 bits, Newton's step alone can end over 3 ulp away in a float.
HELPER T refine_rsqrt(T estimate, T error) {
  const T for_float = has_maths_operations() ? (T)0.5 : POLYNOMIAL(error, 0.5f, 0.375f);
  return multiply_add(estimate * error, BITS == 32 ? for_float : POLYNOMIAL(error, 0.5f, 0.375f, 0.3125f), estimate);
}

HELPER bool has_rsqrt_estimate(void) { return BITS == 32 || has_maths_operations(); }

HELPER T rsqrt_of_normal(T x) {
  if (!has_rsqrt_estimate()) return 1 / square_root(x);
  const T estimate = rsqrt_estimate(x);
  return refine_rsqrt(estimate, rsqrt_error(x, estimate));
}

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_
