// Conversions from T, for each floating-point type.
#include "src/compiler/builtins/library/rounding.h"

#if BITS == 64
typedef double work;
#define WORK_BITS(x) as_long(x)
#define ROUNDER 0x1.8p52
#else
typedef float work;
#define WORK_BITS(x) as_int(x)
#define ROUNDER 0x1.8p23f
#endif

// Conversion itself rounds toward zero.
HELPER work round_to_integer(work x, rounding_mode mode) {
  switch (mode) {
    case TO_NEAREST_EVEN: return __builtin_elementwise_rint(x);
    case UPWARD: return __builtin_elementwise_ceil(x);
    case DOWNWARD: return __builtin_elementwise_floor(x);
    default: return x;
  }
}

// For a range that `work` holds exactly. The first comparison also turns NaN into `low`.
HELPER int saturate_narrow(work x, work low, work high, rounding_mode mode) {
  const work number = (low == 0) | (x == x) ? x : 0;
  const work raised = number > low ? number : low;
  const work clamped = raised < high ? raised : high;
  // Adding ROUNDER rounds, and leaves the integer in the low bits.
  return mode == TO_NEAREST_EVEN ? (int)WORK_BITS(clamped + ROUNDER) : (int)round_to_integer(clamped, mode);
}

// A value out of range has an unspecified result, but it goes through `int` as it does in C on x86.
#define DEFINE_TO_INTEGER(rounding, to)                                                       \
  COMPONENTWISE to convert_##to##rounding(T x) {                                              \
    const work rounded = round_to_integer(x, MODE##rounding);                                 \
    return BITS_OF(to) < 32 ? (to)(int)rounded : (to)rounded;                                 \
  }                                                                                           \
  COMPONENTWISE to convert_##to##_sat##rounding(T x) {                                        \
    if (BITS_OF(to) < 32) return saturate_narrow(x, LOWEST(to), HIGHEST(to), MODE##rounding); \
    const work rounded = round_to_integer(x, MODE##rounding);                                 \
    const bool is_above = rounded >= 2 * (work)(HIGHEST(to) / 2 + 1);                         \
    const work raised = rounded < (work)LOWEST(to) ? (work)LOWEST(to) : rounded;              \
    const to converted = (to)(is_above | (x != x) ? 0 : raised);                              \
    return is_above ? HIGHEST(to) : converted;                                                \
  }
#define DEFINE_ROUNDINGS(to) EACH_ROUNDING(DEFINE_TO_INTEGER, to)
EACH_INTEGER_TYPE(DEFINE_ROUNDINGS)

HELPER double round_to_double(T x, rounding_mode mode) { return x; }

float direct_float(double x, int direction) TARGET_OPERATION(round_double);

HELPER float round_to_float(T x, rounding_mode mode) {
  if (BITS == 64 && converts_directly(mode)) return direct_float(x, direction_of(mode));
  const float nearest = x;
  return BITS <= 32 ? nearest : redirect(nearest, nearest > x, nearest < x, mode);
}

#if BITS == 16
HELPER half round_to_half(half x, rounding_mode mode) { return x; }
#elif BITS == 64
// Rounding to an odd float first keeps the second rounding right.
HELPER half round_to_half(double x, rounding_mode mode) {
  const float truncated = round_to_float(x, TOWARD_ZERO);
  return round_to_half(as_float(as_uint(truncated) | (truncated != x)), mode);
}
#endif

DEFINE_FLOATING_CONVERSIONS
