// Payne and Hanek's reduction of large angles, for T = double. Floats use it too.
#include "src/compiler/builtins/library/math/trigonometric.h"

typedef unsigned _BitInt(128) uint128;

// 2 / pi, from the bit of weight 2^63 down.
static constant ulong two_over_pi[] = {0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
                                       0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E,
                                       0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B,
                                       0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
                                       0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};

HELPER ulong word_at(uint bit) {
  const constant ulong *words = two_over_pi + bit / 64;
  return __builtin_elementwise_fshl(words[0], words[1], (ulong)bit);
}

SLOW_PATH double __pcl_sin_of_large(double x, uint quarters) {
  // Earlier bits of 2 / pi give whole turns. The product is a count of quarter turns, with 126 bits of fraction.
  const uint bit = (to_bits(x) >> FRACTION_BITS) - BIAS - FRACTION_BITS + 62;
  const ulong significand = (to_bits(x) & FRACTION_MASK) | (FRACTION_MASK + 1);
  const uint128 product = ((uint128)(significand * word_at(bit)) << 64) + (uint128)significand * word_at(bit + 64) +
                          ((uint128)significand * word_at(bit + 128) >> 64);
  const ulong high = product >> 64;
  // The fraction, in [-1/2, 1/2), as two signed parts, so that no precision is lost when it is close to zero.
  const long lower = product >> 9;
  const long upper = ((long)(high << 2) >> 11) + (lower < 0);
  const double fraction = upper * 0x1p-53;
  const pair radians = exact_product(fraction, M_PI_2);
  const double rest =
      multiply_add(fraction, PART(1, PI_FUSED_PARTS) / 2, multiply_add(lower, 0x1p-117 * M_PI_2, radians.LOW));
  const double nan_if_infinite = x - x;
  return sine((angle){radians.HIGH + rest + nan_if_infinite, quarters + ((high + (1UL << 61)) >> 62)});
}
