// Conversions from T, for each integer type.
#include "src/compiler/builtins/library/rounding.h"

// The limits of `to` that T can exceed; otherwise its own.
#define LOWER_LIMIT(to) ((T)MAX((long)LOWEST(to), (long)LOWEST(T)))
#define UPPER_LIMIT(to) ((T)MIN((ulong)HIGHEST(to), (ulong)HIGHEST(T)))

#define DEFINE_TO_INTEGER(rounding, to)                      \
  COMPONENTWISE to convert_##to##rounding(T x) { return x; } \
  COMPONENTWISE to convert_##to##_sat##rounding(T x) { return CLAMP(x, LOWER_LIMIT(to), UPPER_LIMIT(to)); }
#define DEFINE_ROUNDINGS(to) EACH_ROUNDING(DEFINE_TO_INTEGER, to)
EACH_INTEGER_TYPE(DEFINE_ROUNDINGS)

#if IS_SIGNED(T)
#define DIRECT_OPERATION(to) TARGET_OPERATION(round_signed.T.to)
#else
#define DIRECT_OPERATION(to) TARGET_OPERATION(round_unsigned.T.to)
#endif

// The nearest value may lie one past T's range, where it cannot be converted back.
#define DEFINE_ROUND(to, precision)                                                          \
  to direct_##to(T x, int direction) DIRECT_OPERATION(to);                                   \
  HELPER to round_to_##to(T x, rounding_mode mode) {                                         \
    const to nearest = x;                                                                    \
    if (BITS < precision) return nearest;                                                    \
    if (converts_directly(mode)) return direct_##to(x, direction_of(mode));                  \
    const bool is_past_range = nearest >= (to)HIGHEST(T);                                    \
    const T back = (T)(is_past_range ? 0 : nearest);                                         \
    return redirect(nearest, is_past_range | (back > x), !is_past_range & (back < x), mode); \
  }
DEFINE_ROUND(float, FLT_MANT_DIG)
DEFINE_ROUND(double, DBL_MANT_DIG)

// An integer that a float cannot hold is far beyond every half.
HELPER half round_to_half(T x, rounding_mode mode) { return round_to_half((float)x, mode); }

DEFINE_FLOATING_CONVERSIONS
