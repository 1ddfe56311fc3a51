// Polynomials, rounding and extra precision, for T = float and double.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_ARITHMETIC_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_ARITHMETIC_H_

#include "src/compiler/builtins/library/math/coefficients.h"
#include "src/compiler/builtins/library/real.h"

#define PART(index, parts) APPLY(ITEM_##index, parts, )

// The terms become immediate constants when the library is compiled.
#define POLYNOMIAL(x, ...)                                \
  ({                                                      \
    const T terms[] = {__VA_ARGS__};                      \
    evaluate((x), terms, sizeof terms / sizeof terms[0]); \
  })

// Horner's rule, over terms[first], terms[first + step] and so on.
HELPER T horner(T x, const private T *terms, int count, int first, int step) {
  const int last = first + (count - 1 - first) / step * step;
  T sum = terms[last];
  UNROLLED_FOR (int i = last - step; i >= first; i -= step) sum = multiply_add(sum, x, terms[i]);
  return sum;
}

// A long polynomial runs as two chains, which halves its latency. The first terms, whose rounding counts, stay in one.
HELPER T evaluate(T x, const private T *terms, int count) {
  if (count <= 12) return horner(x, terms, count, 0, 1);
  const T rest = multiply_add(horner(x * x, terms, count, 3, 2), x, horner(x * x, terms, count, 2, 2));
  return multiply_add(multiply_add(rest, x, terms[1]), x, terms[0]);
}

// Added to a number of less than a third of its size, it rounds it to an integer, which the low bits of the sum hold.
#define ROUNDER BY_PRECISION(0x1.8p23, 0x1.8p52)

// Below this, a function that is x + O(x^2) rounds to x.
#define NEGLIGIBLE BY_PRECISION(0x1p-25, 0x1p-54)

// The unevaluated sum high + low.
typedef VECTOR(2) pair;
#define HIGH x
#define LOW y

// The first half of the significand: the product of two of these is exact.
HELPER T upper_half(T x) { return from_bits(to_bits(x) & ~(UNSIGNED)0 << (FRACTION_BITS / 2 + 1)); }

HELPER pair exact_product(T a, T b) {
  const T product = a * b;
  if (__pcl_has_fma()) return (pair)(product, fused(a, b, -product));
  const T a_high = upper_half(a), a_low = a - a_high, b_high = upper_half(b), b_low = b - b_high;
  return (pair)(product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low);
}

// `large` is zero or has the larger magnitude.
HELPER pair exact_sum(T large, T small) {
  const T sum = large + small;
  return (pair)(sum, large - sum + small);
}

// c - a * b, where that nearly cancels.
HELPER T residual(T c, T a, T b) {
  if (__pcl_has_fma()) return fused(-a, b, c);
  const pair product = exact_product(a, b);
  return c - product.HIGH - product.LOW;
}

// x = significand * 2^exponent.
typedef struct decomposed {
  T significand;
  int exponent;
} decomposed;

// For a finite x > 0, with the significand in [lowest, 2 * lowest).
HELPER decomposed decompose_normal(T x, T lowest) {
  const UNSIGNED offset = to_bits(x) - to_bits(lowest);
  // Vector units lack 64-bit arithmetic shifts, so only the top word is shifted.
  const int exponent = (int)(offset >> (BITS - 32)) >> (FRACTION_BITS - (BITS - 32));
  return (decomposed){from_bits((offset & FRACTION_MASK) + to_bits(lowest)), exponent};
}

HELPER decomposed decompose(T x, T lowest) {
  const bool is_denormal = x < SMALLEST_NORMAL;
  decomposed result = decompose_normal(pick(is_denormal, x * power_of_two(FRACTION_BITS), x), lowest);
  result.exponent -= is_denormal ? FRACTION_BITS : 0;
  return result;
}

HELPER bool is_positive_normal(T x) { return __builtin_isfpclass(x, __FPCLASS_POSNORMAL); }
HELPER bool is_integer(T x) { return round_to_even(x) == x; }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_ARITHMETIC_H_
