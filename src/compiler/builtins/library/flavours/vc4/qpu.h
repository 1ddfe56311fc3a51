// What the VideoCore IV's maths shares. T is float. Arithmetic there rounds toward zero, takes denormals for zero and
// gives neither NaN nor -0, so special results are picked by the operands. LLVM folds constants as IEEE 754 says, so
// each function has to be right both ways.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_QPU_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_QPU_H_

#include "src/compiler/builtins/library/math/arithmetic.h"

#define DECLARE(name, ...) BUILTIN __attribute__((const)) float name(__VA_ARGS__);

// Defines a function, and a form for -cl-fast-relaxed-math. `general` may use that form's result, as `finite`.
#define DEFINE_WITH_SPECIALS(name, for_finite, general)                    \
  COMPONENTWISE float __pcl_relaxed_##name(float x) { return for_finite; } \
  COMPONENTWISE float name(float x) {                                      \
    const float finite = __pcl_relaxed_##name(x);                          \
    return general;                                                        \
  }

// The bits of magnitudes are in order, with NaN last, and integers are cheaper to compare than floats.
HELPER int rank(float x) { return to_bits(x) & ~SIGN_MASK; }
HELPER bool exceeds(float x, float limit) { return rank(x) > rank(limit); }
HELPER bool is_zero(float x) { return rank(x) < rank(FLT_MIN); }
HELPER bool is_normal(float x) { return !is_zero(x) & !exceeds(x, FLT_MAX); }
HELPER float flushed(float x) { return pick(is_zero(x), with_sign_of(0, x), x); }
HELPER float magnitude_up_to(float x, float limit) { return from_bits(MIN(rank(x), rank(limit))); }
HELPER float bounded(float x, float limit) { return with_sign_of(magnitude_up_to(x, limit), x); }

HELPER float nan_if(bool condition, float result) { return pick(condition, NOT_A_NUMBER, result); }
HELPER float keep_nan(float x, float result) { return pick(is_nan(x), x, result); }
HELPER bool is_negative_or_nan(float x) { return !(x > -FLT_MIN); }

HELPER int biased_exponent(float x) { return rank(x) >> FRACTION_BITS; }
HELPER uint significand_bits(float x) { return (to_bits(x) & FRACTION_MASK) | (FRACTION_MASK + 1); }

// Added to a result of 1, it keeps what should be a round number from being truncated to just below.
#define NUDGE 0x1p-25f

// The nearest number of 12 bits, whose square is exact.
HELPER float shortened(float x) { return upper_half(from_bits(to_bits(x) + (1 << (FRACTION_BITS / 2)))); }

// These are within 2^-24, and their high part is short. Operands and results lie between 2^-100 and 2^100, or the
// dividend or the square is zero.
HELPER pair precise_quotient(float a, float b) {
  const float estimate = reciprocal_estimate(b), high = shortened(a * estimate), b_high = upper_half(b);
  return (pair)(high, (a - high * b_high - high * (b - b_high)) * estimate);
}

HELPER pair precise_root(float square) {
  const float estimate = rsqrt_estimate(square), high = shortened(square * estimate);
  return (pair)(high, (square - high * high) * estimate * 0.5f);
}

HELPER float total(pair sum) { return sum.HIGH + sum.LOW; }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_VC4_QPU_H_
