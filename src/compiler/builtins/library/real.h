// The representation and the basic operations of T, when it is a floating-point type.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_REAL_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_REAL_H_

#include "src/compiler/builtins/library/target.h"

#if BITS == 16
#define FRACTION_BITS 10
#define BIAS 15
#elif BITS == 32
#define FRACTION_BITS 23
#define BIAS 127
#define BY_PRECISION(for_float, for_double) ((T)(for_float))
#else
#define FRACTION_BITS 52
#define BIAS 1023
#define BY_PRECISION(for_float, for_double) ((T)(for_double))
#endif

#define SIGN_MASK ((UNSIGNED)((UNSIGNED)1 << (BITS - 1)))
#define FRACTION_MASK (((UNSIGNED)1 << FRACTION_BITS) - 1)
#define EXPONENT_MASK (SIGN_MASK - 1 - FRACTION_MASK)
#define INFINITE ((T)INFINITY)
#define NOT_A_NUMBER ((T)__builtin_nanf(""))
#define SMALLEST_NORMAL power_of_two(1 - BIAS)

HELPER UNSIGNED to_bits(T x) { return AS(UNSIGNED, x); }
HELPER T from_bits(UNSIGNED bits) { return AS(T, bits); }
HELPER T power_of_two(int exponent) { return from_bits((UNSIGNED)(exponent + BIAS) << FRACTION_BITS); }

// Unlike `?:`, evaluates both choices, and so leaves no branch.
HELPER T pick(bool condition, T when_true, T when_false) { return condition ? when_true : when_false; }

// One instruction each on x86. They return a NaN `x` unchanged.
HELPER T at_least(T x, T low) { return pick(x < low, low, x); }
HELPER T at_most(T x, T high) { return pick(x > high, high, x); }
HELPER T within(T x, T low, T high) { return at_most(at_least(x, low), high); }

HELPER T magnitude(T x) { return __builtin_elementwise_abs(x); }
HELPER T with_sign_of(T x, T sign) { return __builtin_elementwise_copysign(x, sign); }
HELPER T times_sign_of(T x, T sign) { return from_bits(to_bits(x) ^ (to_bits(sign) & SIGN_MASK)); }
HELPER bool has_sign_bit(T x) { return AS(SIGNED, x) < 0; }
HELPER bool is_nan(T x) { return x != x; }
HELPER bool is_finite(T x) { return magnitude(x) < INFINITE; }
HELPER bool is_infinite(T x) { return magnitude(x) == INFINITE; }
HELPER T square_root(T x) { return __builtin_elementwise_sqrt(x); }
HELPER T round_down(T x) { return __builtin_elementwise_floor(x); }
HELPER T round_to_zero(T x) { return __builtin_elementwise_trunc(x); }
HELPER T round_to_even(T x) { return __builtin_elementwise_rint(x); }

// Fused where the hardware can. Precision has to hold both ways.
HELPER T multiply_add(T a, T b, T c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}

// Only under __pcl_has_fma(): elsewhere it is a slow call.
HELPER T fused(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_REAL_H_
