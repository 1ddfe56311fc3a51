// Exact remainders, by long division of the significands.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"

enum { BITS_PER_STEP = 16 };

typedef struct division {
  uint quotient;  // its low bits
  int rest;       // in halves of the last place of y; zero if x is below a quarter of y's power of two
} division;

HELPER division divide(float x, float y) {
  const int divisor = significand_bits(y), distance = biased_exponent(x) - biased_exponent(y);
  // A little low, so that a step's quotient is right or one short.
  const float reciprocal = total(precise_quotient(1 - 0x1p-20f, divisor));
  uint quotient = 0, rest = significand_bits(x);
  int left = MAX(distance, 0);
#pragma nounroll
  do {
    const int step = MIN(left, BITS_PER_STEP);
    const uint digits = (uint)(int)((int)rest * reciprocal * power_of_two(step)) & FRACTION_MASK;
    const int over = (rest << step) - digits * divisor;
    rest = over >= divisor ? over - divisor : over;
    quotient = (quotient << step) + digits + (over >= divisor);
    left -= step;
  } while (left > 0);
  return distance >= 0 ? (division){quotient, 2 * rest} : (division){0, distance == -1 ? significand_bits(x) : 0};
}

HELPER float in_units_of(float y, int rest) { return rest * 0x1p-24f * from_bits(to_bits(y) & EXPONENT_MASK); }

HELPER bool has_no_remainder(float x, float y) { return exceeds(x, FLT_MAX) | is_zero(y) | is_nan(y); }

COMPONENTWISE float fmod(float x, float y) {
  const float rest = with_sign_of(in_units_of(y, divide(x, y).rest), x);
  return nan_if(has_no_remainder(x, y), pick(rank(x) < rank(y), x, rest));
}

HELPER float divide_to_nearest(float x, float y, private int *quotient) {
  const division down = divide(x, y);
  const int divisor = significand_bits(y);
  const bool goes_up = (down.rest + (down.quotient & 1) > divisor) & !exceeds(y, FLT_MAX) & !is_zero(x);
  const float size = in_units_of(y, goes_up ? 2 * divisor - down.rest : down.rest);
  const int count = has_no_remainder(x, y) ? 0 : (down.quotient + goes_up) % 128;
  *quotient = has_sign_bit(x) != has_sign_bit(y) ? -count : count;
  const float rest = times_sign_of(with_sign_of(size, pick(goes_up, -1, 1)), x);
  return nan_if(has_no_remainder(x, y), pick((rank(x) < rank(y)) & !goes_up, flushed(x), rest));
}

COMPONENTWISE float remainder(float x, float y) {
  int quotient;
  return divide_to_nearest(x, y, &quotient);
}

#define DEFINE_REMQUO(space, ...)                                     \
  COMPONENTWISE float remquo(float x, float y, space int *quotient) { \
    int count;                                                        \
    const float rest = divide_to_nearest(x, y, &count);               \
    *quotient = count;                                                \
    return rest;                                                      \
  }
EACH_WRITABLE_SPACE(DEFINE_REMQUO)
