#include "src/devices/vc4/simulator/sfu.h"

#include "src/devices/vc4/simulator/floats.h"

// Fixed-point numbers here have this many bits after the point.
enum { POINT = 30 };
#define ONE ((int64_t)1 << POINT)

// Up to 3 / 2^16 either way. With the rounding below, results are within 2^-14.
static int64_t error_for(uint32_t x) {
  const uint32_t mixed = (x ^ x >> 15) * 0x9e3779b1U;
  return 3 * ((int64_t)(mixed >> 17) - (1 << 14));
}

// The hardware's results end in 8 zeros.
static uint32_t rounded(uint32_t sign, uint64_t magnitude, int scale) {
  return (pcl_vc4_make_float(sign, magnitude, scale) + 0x80) & ~0xffU;
}

static uint32_t approximately(uint32_t sign, int64_t magnitude, int scale, uint32_t input) {
  return rounded(sign, magnitude + magnitude * error_for(input) / ONE, scale);
}

static uint32_t reciprocal(uint32_t x) {
  const uint32_t sign = x & PCL_VC4_SIGN;
  if (!pcl_vc4_exponent(x)) return sign | PCL_VC4_INFINITY;
  return approximately(sign, ((int64_t)1 << 54) / (int64_t)pcl_vc4_significand(x), -54 - pcl_vc4_scale(x), x);
}

static int64_t square_root(int64_t square) {
  int64_t root = 0;
  for (int64_t bit = ONE; bit; bit /= 2) {
    if ((root + bit) * (root + bit) <= square) root += bit;
  }
  return root;
}

static uint32_t reciprocal_root(uint32_t x) {
  if (!pcl_vc4_exponent(x)) return PCL_VC4_INFINITY;
  if (pcl_vc4_exponent(x) == PCL_VC4_INFINITE_EXPONENT) return 0;
  const int shift = 32 + (pcl_vc4_scale(x) & 1);
  const int64_t root = square_root((int64_t)pcl_vc4_significand(x) << shift);
  return approximately(0, ((int64_t)1 << 58) / root, -58 - (pcl_vc4_scale(x) - shift) / 2, x);
}

static uint32_t power_of_two(uint32_t x) {
  if (pcl_vc4_exponent(x) > PCL_VC4_EXPONENT_BIAS + 7) return x & PCL_VC4_SIGN ? 0 : PCL_VC4_INFINITY;
  const int64_t magnitude = (int64_t)pcl_vc4_shift(pcl_vc4_significand(x), pcl_vc4_scale(x) + POINT);
  const int64_t fixed = x & PCL_VC4_SIGN ? -magnitude : magnitude;
  const int64_t ln_2 = 744261118, natural = (fixed & (ONE - 1)) * ln_2 >> POINT;
  int64_t series = ONE;
  for (int term = 9; term; term--) series = ONE + (series * natural >> POINT) / term;
  return approximately(0, series, (int)(fixed >> POINT) - POINT, x);
}

// Its error is absolute, so near 1 few of the bits are right.
static uint32_t logarithm(uint32_t x) {
  if (!pcl_vc4_exponent(x)) return PCL_VC4_SIGN | PCL_VC4_INFINITY;
  if (pcl_vc4_exponent(x) == PCL_VC4_INFINITE_EXPONENT) return PCL_VC4_INFINITY;
  int64_t fixed = (pcl_vc4_exponent(x) - PCL_VC4_EXPONENT_BIAS) * ONE + error_for(x);
  int64_t rest = (int64_t)pcl_vc4_significand(x) << (POINT - PCL_VC4_FRACTION_BITS);
  for (int64_t bit = ONE / 2; bit > ONE >> 24; bit /= 2) {
    rest = rest * rest >> POINT;
    if (rest < 2 * ONE) continue;
    rest /= 2;
    fixed += bit;
  }
  return fixed < 0 ? rounded(PCL_VC4_SIGN, -fixed, -POINT) : rounded(0, fixed, -POINT);
}

void pcl_vc4_special_function(unsigned address, const pcl_vc4_vector *input, pcl_vc4_vector *result) {
  static uint32_t (*const functions[])(uint32_t) = {reciprocal, reciprocal_root, power_of_two, logarithm};
  PCL_VC4_EACH_LANE(i) result->lanes[i] = functions[address - PCL_VC4_SFU_RECIPROCAL](input->lanes[i]);
  result->rubbish = input->rubbish;
}
