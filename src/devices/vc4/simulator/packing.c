#include "src/devices/vc4/simulator/packing.h"

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/floats.h"

enum { HALF_BIAS = 15, HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000, DROPPED_BITS = 13, EVERY_BYTE = 0x01010101 };

// A denormal half is not normalised, and so becomes a denormal float.
static uint32_t half_to_float(uint32_t half) {
  const uint32_t exponent = half & HALF_INFINITY;
  uint32_t bits = (half & ~HALF_SIGN) << DROPPED_BITS;
  if (exponent) bits += (PCL_VC4_EXPONENT_BIAS - HALF_BIAS) << PCL_VC4_FRACTION_BITS;
  return (half & HALF_SIGN) << 16 | bits | (exponent == HALF_INFINITY ? PCL_VC4_INFINITY : 0);
}

static uint32_t float_to_half(uint32_t x) {
  if (pcl_vc4_exponent(x) <= PCL_VC4_EXPONENT_BIAS - HALF_BIAS) return 0;
  const uint32_t bits = (x & ~PCL_VC4_SIGN) - ((PCL_VC4_EXPONENT_BIAS - HALF_BIAS) << PCL_VC4_FRACTION_BITS);
  const uint32_t to_nearest_even = (1 << (DROPPED_BITS - 1)) - 1 + (bits >> DROPPED_BITS & 1);
  return (x >> 16 & HALF_SIGN) | pcl_min((bits + to_nearest_even) >> DROPPED_BITS, HALF_INFINITY);
}

static uint32_t float_to_colour(uint32_t x) {
  if (x & PCL_VC4_SIGN) return 0;
  if (pcl_vc4_exponent(x) >= PCL_VC4_EXPONENT_BIAS) return 255;
  return (uint32_t)(pcl_vc4_shift(pcl_vc4_significand(x) * 255, pcl_vc4_scale(x) + 1) + 1) / 2;
}

static uint32_t unpack(unsigned mode, bool to_float, uint32_t x) {
  if (mode == PCL_VC4_EVERY_BYTE) return (x >> 24) * EVERY_BYTE;
  if (mode < PCL_VC4_EVERY_BYTE) {
    const uint16_t half = mode == PCL_VC4_HIGH_HALF ? x >> 16 : x;
    return to_float ? half_to_float(half) : (uint32_t)(int16_t)half;
  }
  const uint8_t byte = x >> (mode - PCL_VC4_BYTE_0) * 8;
  return to_float ? pcl_vc4_make_float(0, ((uint64_t)byte << 32) / 255, -32) : byte;
}

void pcl_vc4_unpack(unsigned mode, bool to_float, const pcl_vc4_vector *packed, pcl_vc4_vector *result) {
  PCL_VC4_EACH_LANE(i) result->lanes[i] = unpack(mode, to_float, packed->lanes[i]);
  result->rubbish = packed->rubbish;
}

static int32_t clamp(int32_t x, int32_t least, int32_t most) { return x < least ? least : x > most ? most : x; }

static uint32_t pack(unsigned mode, bool is_float, uint32_t x) {
  const bool saturates = mode & PCL_VC4_SATURATE;
  const unsigned part = mode & ~PCL_VC4_SATURATE;
  if (part == PCL_VC4_WHOLE) return x;
  if (part >= PCL_VC4_EVERY_BYTE) return (saturates ? (uint32_t)clamp((int32_t)x, 0, 255) : x & 0xff) * EVERY_BYTE;
  const uint16_t half = is_float ? float_to_half(x) : saturates ? (uint32_t)clamp((int32_t)x, INT16_MIN, INT16_MAX) : x;
  return half * 0x10001U;
}

static bool overflows(pcl_vc4_operation operation, uint32_t a, uint32_t b) {
  int32_t unused;
  return (operation == PCL_VC4_ADD && __builtin_add_overflow((int32_t)a, (int32_t)b, &unused)) ||
         (operation == PCL_VC4_SUB && __builtin_sub_overflow((int32_t)a, (int32_t)b, &unused));
}

void pcl_vc4_pack(const pcl_vc4_instruction *instruction, const pcl_vc4_vector *a, const pcl_vc4_vector *b,
                  pcl_vc4_vector *result) {
  const pcl_vc4_operation operation = instruction->alus[pcl_vc4_packed_alu(instruction)].operation;
  PCL_VC4_EACH_LANE(i) {
    uint32_t *lane = &result->lanes[i];
    if (instruction->packs_colour) {
      *lane = float_to_colour(*lane) * EVERY_BYTE;
    } else if (!overflows(operation, a->lanes[i], b->lanes[i])) {
      *lane = pack(instruction->pack, pcl_vc4_operations[operation].gives_float, *lane);
    } else if (instruction->pack == PCL_VC4_SATURATE) {
      *lane = b->lanes[i] & PCL_VC4_SIGN ? INT32_MIN : INT32_MAX;  // for sub that is the wrong end, as recorded
    } else {
      result->rubbish |= 1 << i;  // the hardware is erratic
    }
  }
}

uint32_t pcl_vc4_packed_bits(unsigned mode) {
  static const uint32_t bits[PCL_VC4_SATURATE] = {UINT32_MAX, 0xffff, 0xffff0000, UINT32_MAX,
                                                  0xff,       0xff00, 0xff0000,   0xff000000};
  return bits[mode % PCL_VC4_SATURATE];
}
