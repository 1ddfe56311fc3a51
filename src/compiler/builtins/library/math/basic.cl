// Maths that is exact or one operation, for each floating-point type.
#include "src/compiler/builtins/library/real.h"

COMPONENTWISE T fabs(T x) { return magnitude(x); }
COMPONENTWISE T copysign(T x, T sign) { return with_sign_of(x, sign); }
COMPONENTWISE T floor(T x) { return round_down(x); }
COMPONENTWISE T ceil(T x) { return __builtin_elementwise_ceil(x); }
COMPONENTWISE T trunc(T x) { return round_to_zero(x); }
COMPONENTWISE T rint(T x) { return round_to_even(x); }
COMPONENTWISE T mad(T a, T b, T c) { return multiply_add(a, b, c); }
COMPONENTWISE T nan(UNSIGNED code) { return from_bits(to_bits(NOT_A_NUMBER) | (code & FRACTION_MASK)); }
COMPONENTWISE T fdim(T x, T y) { return pick(x <= y, 0, x - y); }

// With a constant operand these are one instruction on x86, and three without.
COMPONENTWISE T fmin(T x, T y) { return __builtin_elementwise_minnum(x, y); }
COMPONENTWISE T fmax(T x, T y) { return __builtin_elementwise_maxnum(x, y); }

COMPONENTWISE T minmag(T x, T y) {
  return pick(magnitude(x) < magnitude(y), x, pick(magnitude(y) < magnitude(x), y, fmin(x, y)));
}

COMPONENTWISE T maxmag(T x, T y) {
  return pick(magnitude(x) > magnitude(y), x, pick(magnitude(y) > magnitude(x), y, fmax(x, y)));
}

HELPER T just_below(T positive) { return from_bits(to_bits(positive) - 1); }

// Adding a whole half would carry the number just below a half up to 1.
COMPONENTWISE T round(T x) { return round_to_zero(x + with_sign_of(just_below(0.5f), x)); }

COMPONENTWISE T nextafter(T x, T toward) {
  const T neighbour = from_bits(to_bits(x) + ((toward > x) == (x > 0) ? 1 : -1));
  const T next = pick(x == 0, with_sign_of(from_bits(1), toward), neighbour);
  return pick(is_nan(x) | is_nan(toward), NOT_A_NUMBER, pick(x == toward, toward, next));
}

#define DEFINE_SPLITS(space, ...)                                                                          \
  COMPONENTWISE T fract(T x, space T *whole) {                                                             \
    *whole = round_down(x);                                                                                \
    return pick((x == 0) | is_infinite(x), with_sign_of(0, x), at_most(x - round_down(x), just_below(1))); \
  }                                                                                                        \
  COMPONENTWISE T modf(T x, space T *whole) {                                                              \
    *whole = round_to_zero(x);                                                                             \
    return with_sign_of(pick(is_infinite(x), 0, x - round_to_zero(x)), x);                                 \
  }
EACH_WRITABLE_SPACE(DEFINE_SPLITS)

#if BITS > 16
COMPONENTWISE T fma(T a, T b, T c) { return fused(a, b, c); }
#endif
