// The QPU's floats, in integer arithmetic. Results round towards zero, denormals count as zero, every zero result is
// +0, and a NaN acts as the infinity of its sign.
#ifndef PCL_DEVICES_VC4_SIMULATOR_FLOATS_H_
#define PCL_DEVICES_VC4_SIMULATOR_FLOATS_H_

#include <stdint.h>

#define PCL_VC4_SIGN 0x80000000U
#define PCL_VC4_INFINITY 0x7f800000U
enum { PCL_VC4_FRACTION_BITS = 23, PCL_VC4_EXPONENT_BIAS = 127, PCL_VC4_INFINITE_EXPONENT = 255 };

static inline int pcl_vc4_exponent(uint32_t x) { return (int)(x >> PCL_VC4_FRACTION_BITS & 0xff); }

// A normal float's magnitude is its significand times 2 to its scale.
static inline uint64_t pcl_vc4_significand(uint32_t x) { return (x & 0x7fffff) | 0x800000; }
static inline int pcl_vc4_scale(uint32_t x) {
  return pcl_vc4_exponent(x) - PCL_VC4_EXPONENT_BIAS - PCL_VC4_FRACTION_BITS;
}

static inline uint32_t pcl_vc4_make_float(uint32_t sign, uint64_t magnitude, int scale) {
  if (!magnitude) return 0;
  const int zeros = __builtin_clzll(magnitude), exponent = scale + 63 - zeros + PCL_VC4_EXPONENT_BIAS;
  if (exponent <= 0) return 0;
  if (exponent >= PCL_VC4_INFINITE_EXPONENT) return sign | PCL_VC4_INFINITY;
  return sign | (uint32_t)exponent << PCL_VC4_FRACTION_BITS | (uint32_t)(magnitude << zeros >> 40 & 0x7fffff);
}

static inline uint32_t pcl_vc4_fadd(uint32_t a, uint32_t b) {
  if (pcl_vc4_exponent(b) == PCL_VC4_INFINITE_EXPONENT) return b & (PCL_VC4_SIGN | PCL_VC4_INFINITY);
  if (pcl_vc4_exponent(a) == PCL_VC4_INFINITE_EXPONENT) return a & (PCL_VC4_SIGN | PCL_VC4_INFINITY);
  const uint32_t larger = a << 1 > b << 1 ? a : b, smaller = a ^ b ^ larger;
  if (!pcl_vc4_exponent(smaller)) return pcl_vc4_exponent(larger) ? larger : 0;

  // Whatever lies wholly below the last place has the same effect, however far below.
  enum { ROOM = 32 };
  const int distance = pcl_vc4_exponent(larger) - pcl_vc4_exponent(smaller);
  const uint64_t addend = pcl_vc4_significand(smaller) << (distance < ROOM ? ROOM - distance : 0);
  const uint64_t negation = (uint64_t)0 - ((a ^ b) >> 31);
  const uint64_t sum = (pcl_vc4_significand(larger) << ROOM) + ((addend ^ negation) - negation);
  return pcl_vc4_make_float(larger & PCL_VC4_SIGN, sum, pcl_vc4_scale(larger) - ROOM);
}

static inline uint32_t pcl_vc4_fmul(uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & PCL_VC4_SIGN;
  if (!pcl_vc4_exponent(a) || !pcl_vc4_exponent(b)) return 0;
  if (pcl_vc4_exponent(a) == PCL_VC4_INFINITE_EXPONENT || pcl_vc4_exponent(b) == PCL_VC4_INFINITE_EXPONENT) {
    return sign | PCL_VC4_INFINITY;
  }
  return pcl_vc4_make_float(sign, pcl_vc4_significand(a) * pcl_vc4_significand(b), pcl_vc4_scale(a) + pcl_vc4_scale(b));
}

// The whole part of magnitude * 2^scale, which must fit.
static inline uint64_t pcl_vc4_shift(uint64_t magnitude, int scale) {
  return scale >= 0 ? magnitude << scale : scale > -64 ? magnitude >> -scale : 0;
}

// What is out of range gives 0.
static inline uint32_t pcl_vc4_ftoi(uint32_t x) {
  const uint32_t least_integer = 0xcf000000;
  if (pcl_vc4_exponent(x) > PCL_VC4_EXPONENT_BIAS + 30 && x != least_integer) return 0;
  const uint32_t magnitude = (uint32_t)pcl_vc4_shift(pcl_vc4_significand(x), pcl_vc4_scale(x));
  return x & PCL_VC4_SIGN ? -magnitude : magnitude;
}

static inline uint32_t pcl_vc4_itof(uint32_t x) {
  return pcl_vc4_make_float(x & PCL_VC4_SIGN, x & PCL_VC4_SIGN ? -x : x, 0);
}

// Orders floats as fmin and fmax do: denormals and NaNs have their places, and the zeros tie.
static inline int32_t pcl_vc4_rank(uint32_t x) {
  const int32_t magnitude = (int32_t)(x & ~PCL_VC4_SIGN);
  return x & PCL_VC4_SIGN ? -magnitude : magnitude;
}

#endif  // PCL_DEVICES_VC4_SIMULATOR_FLOATS_H_
