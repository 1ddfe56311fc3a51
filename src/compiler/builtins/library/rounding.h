// The rounding modes of conversions.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_ROUNDING_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_ROUNDING_H_

#include "src/compiler/builtins/library/target.h"

typedef enum rounding_mode { BY_DEFAULT, TO_NEAREST_EVEN, TOWARD_ZERO, UPWARD, DOWNWARD } rounding_mode;

// MODE, joined with a conversion's suffix, is its mode.
#define MODE BY_DEFAULT
#define MODE_rte TO_NEAREST_EVEN
#define MODE_rtz TOWARD_ZERO
#define MODE_rtp UPWARD
#define MODE_rtn DOWNWARD

// clang-format off
#define EACH_ROUNDING(define, to) define(, to) define(_rte, to) define(_rtz, to) define(_rtp, to) define(_rtn, to)
#define EACH_INTEGER_TYPE(define) \
  define(char) define(uchar) define(short) define(ushort) define(int) define(uint) define(long) define(ulong)
// clang-format on

// Turns the nearest value into the one that `mode` asks for, given on which side of the exact value it lies.
#define DEFINE_REDIRECT(type, bits)                                                             \
  HELPER type redirect(type nearest, bool is_above, bool is_below, rounding_mode mode) {        \
    const bits old = AS(bits, nearest);                                                         \
    const bool is_negative = old < 0;                                                           \
    const bool up = is_below & ((mode == UPWARD) | ((mode == TOWARD_ZERO) & is_negative));      \
    const bool down = is_above & ((mode == DOWNWARD) | ((mode == TOWARD_ZERO) & !is_negative)); \
    const bits step = up - down;                                                                \
    return AS(type, (bits)(old + (is_negative ? -step : step)));                                \
  }
DEFINE_REDIRECT(half, short)
DEFINE_REDIRECT(float, int)
DEFINE_REDIRECT(double, long)

// With maths operations, one instruction converts in a mode that is directed. They number the modes like this.
HELPER bool converts_directly(rounding_mode mode) { return mode >= TOWARD_ZERO && has_maths_operations(); }
HELPER int direction_of(rounding_mode mode) { return 8 + (mode == TOWARD_ZERO ? 3 : mode == UPWARD ? 2 : 1); }

half direct_half(float x, int direction) TARGET_OPERATION(round_float);

HELPER half round_to_half(float x, rounding_mode mode) {
  if (converts_directly(mode)) return direct_half(x, direction_of(mode) & 3);
  const half nearest = x;
  return redirect(nearest, nearest > x, nearest < x, mode);
}

// Needs round_to_half, round_to_float and round_to_double for T.
#define DEFINE_TO_FLOATING(rounding, to) \
  COMPONENTWISE to convert_##to##rounding(T x) { return round_to_##to(x, MODE##rounding); }
#define DEFINE_FLOATING_CONVERSIONS        \
  EACH_ROUNDING(DEFINE_TO_FLOATING, half)  \
  EACH_ROUNDING(DEFINE_TO_FLOATING, float) \
  EACH_ROUNDING(DEFINE_TO_FLOATING, double)

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_ROUNDING_H_
