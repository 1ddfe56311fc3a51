// Rounding, and the conversions that the hardware lacks. Those to a float round towards zero.
#include "src/compiler/targets/vc4/routines/qpu.h"

enum { MAGNITUDE = 0x7fffffff, INFINITE = 0x7f800000, FRACTION_BITS = 23, BIAS = 127 };

HELPER int magnitude_of(float x) { return as_int(x) & MAGNITUDE; }
HELPER float with_sign_of(float x, float rounded) { return as_float(as_int(rounded) | (as_int(x) & ~MAGNITUDE)); }

// Large numbers, infinity and NaN stay as they are.
HELPER float unless_whole(float x, int rounded) {
  return pick(magnitude_of(x) < as_int(0x1p23f), with_sign_of(x, qpu_itof(rounded)), x);
}

ROUTINE float round_towards_zero(float x) { return unless_whole(x, qpu_ftoi(x)); }

ROUTINE float round_down(float x) {
  const int whole = qpu_ftoi(x);
  return unless_whole(x, pick(qpu_itof(whole) - x > 0, (uint)whole - 1, (uint)whole));
}

ROUTINE float round_up(float x) {
  const int whole = qpu_ftoi(x);
  return unless_whole(x, pick(x - qpu_itof(whole) > 0, (uint)whole + 1, (uint)whole));
}

// A sum that rounds towards zero never reaches the next whole number by mistake.
ROUTINE float round_half_away(float x) { return unless_whole(x, qpu_ftoi(__builtin_fabsf(x) + 0.5f)); }

ROUTINE float round_half_to_even(float x) {
  const float magnitude = __builtin_fabsf(x);
  const uint whole = qpu_ftoi(magnitude);
  const int fraction = as_int(magnitude - qpu_itof(whole));
  return unless_whole(x, pick(fraction + (int)(whole & 1) > as_int(0.5f), whole + 1, whole));
}

ROUTINE uint float_to_unsigned(float x) {
  return pick(as_int(x) < as_int(0x1p31f), (uint)qpu_ftoi(x), as_uint(x) << 8 | 1u << 31);
}

ROUTINE float unsigned_to_float(uint x) {
  return as_float(pick((int)x < 0, as_uint(qpu_itof(x >> 1)) + (1u << FRACTION_BITS), as_uint(qpu_itof(x))));
}

// Signed or not.
ROUTINE ulong float_to_long(float x) {
  const int exponent = (magnitude_of(x) >> FRACTION_BITS) - BIAS;
  const ulong magnitude = pick(exponent < 0, 0ul, (ulong)(as_uint(x) << 8 | 1u << 31) << 32 >> (63 - exponent));
  return pick(as_int(x) < 0, -magnitude, magnitude);
}

// The parts are cut short separately, which loses nothing that their sum keeps.
ROUTINE float unsigned_long_to_float(ulong x) { return (uint)(x >> 32) * 0x1p32f + (uint)x; }

enum { HALF_SHIFT = 13, HALF_INFINITE = 0x7c00, HALF_LEAST_NORMAL = 0x400, REBIAS = (BIAS - 15) << FRACTION_BITS };

ROUTINE float half_to_float(uint bits) {
  const uint magnitude = bits & 0x7fff;
  const uint normal = (magnitude << HALF_SHIFT) + pick(magnitude < HALF_INFINITE, (uint)REBIAS, 2u * REBIAS);
  return as_float(pick(magnitude < HALF_LEAST_NORMAL, as_uint(qpu_itof(magnitude) * 0x1p-24f), normal) | (bits & 0x8000)
                                                                                                             << 16);
}

// To the nearest, or to even.
ROUTINE uint float_to_half(float x) {
  const uint magnitude = magnitude_of(x);
  const uint normal = (magnitude - REBIAS + (1 << (HALF_SHIFT - 1)) - 1 + (magnitude >> HALF_SHIFT & 1)) >> HALF_SHIFT;
  const uint denormal = qpu_ftoi(__builtin_rintf(as_float(magnitude) * 0x1p24f));
  const uint finite =
      pick(magnitude < as_uint(0x1p-14f), denormal, __builtin_elementwise_min(normal, (uint)HALF_INFINITE));
  return pick(magnitude > INFINITE, 0x7e00u, finite) | (as_uint(x) >> 16 & 0x8000);
}
