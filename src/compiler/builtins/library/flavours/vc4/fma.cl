// fma, in integers. Like the other operations, it rounds toward zero.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

// Where the bit of weight 1 lies in a significand.
enum { POINT = 60 };

HELPER float fma_of_normals(float a, float b, float c) {
  const ulong product = (ulong)significand_bits(a) * significand_bits(b) << (POINT - 2 * FRACTION_BITS);
  const ulong addend = (ulong)significand_bits(c) << (POINT - FRACTION_BITS);
  const int product_exponent = biased_exponent(a) + biased_exponent(b) - BIAS;
  const int distance = product_exponent - biased_exponent(c);
  const uint product_sign = to_bits(a) ^ to_bits(b), shift = MIN(MAX(distance, -distance), 63);
  const ulong larger = distance < 0 ? addend : product, smaller = distance < 0 ? product : addend;
  // A bit that is shifted out still borrows from the ones that count.
  const ulong aligned = smaller >> shift | (smaller >> shift << shift != smaller);
  const long sum = (int)(product_sign ^ to_bits(c)) < 0 ? larger - aligned : larger + aligned;
  const uint sign = ((distance < 0 ? to_bits(c) : product_sign) ^ (uint)(sum >> 32)) & SIGN_MASK;

  const ulong size = sum < 0 ? -sum : sum;
  const int zeros = __builtin_clzg(size | 1), exponent = MAX(product_exponent, biased_exponent(c)) + 63 - POINT - zeros;
  const uint bits = (uint)exponent << FRACTION_BITS | ((uint)(size << zeros >> (63 - FRACTION_BITS)) & FRACTION_MASK);
  return pick(sum == 0, 0, from_bits(sign | (exponent <= 0 ? 0 : exponent > 2 * BIAS ? EXPONENT_MASK : bits)));
}

COMPONENTWISE float __pcl_relaxed_fma(float a, float b, float c) {
  return pick(is_zero(a) | is_zero(b) | is_zero(c), a * b + c, fma_of_normals(a, b, c));
}

COMPONENTWISE float fma(float a, float b, float c) {
  const float infinity = times_sign_of(with_sign_of(INFINITY, a), b);
  const bool is_invalid = is_nan(a) | is_nan(b) | is_nan(c) | is_zero(a) | is_zero(b) | (c == -infinity);
  const float unless_infinite = pick(exceeds(c, FLT_MAX), c, __pcl_relaxed_fma(a, b, c));
  return pick(exceeds(a, FLT_MAX) | exceeds(b, FLT_MAX), nan_if(is_invalid, infinity), unless_infinite);
}
