// Reciprocal square roots.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_

#include "src/compiler/builtins/library/real.h"

#if BITS == 32
// A third-order step: from a 12-bit estimate, Newton's alone can end over 3 ulp away.
HELPER float refine_rsqrt(float estimate, float error) {
  return multiply_add(estimate * error, multiply_add(error, 0.375f, 0.5f), estimate);
}

HELPER float rsqrt_error(float x, float estimate) { return multiply_add(-(x * estimate), estimate, 1); }

// The error is NaN for zero and infinity, whose estimates are exact and survive any positive error.
HELPER float rsqrt_error_or_one(float x, float estimate) {
  const float error = rsqrt_error(x, estimate);
  return pick(error < 1, error, 1);
}

HELPER float rsqrt_of_normal(float x) {
  const float estimate = __pcl_rsqrt_estimate(x);
  return refine_rsqrt(estimate, rsqrt_error(x, estimate));
}
#else
HELPER double rsqrt_of_normal(double x) { return 1 / square_root(x); }
#endif

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_ROOT_H_
