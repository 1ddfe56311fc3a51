// The common functions, for each floating-point type.
#include "src/compiler/builtins/library/real.h"

#if BITS == 64
#define SCALED(x, factor) ((x) * (factor))
#else
#define SCALED(x, factor) ((float)(x) * (float)(factor))
#endif

COMPONENTWISE T min(T x, T y) { return at_most(x, y); }
COMPONENTWISE T max(T x, T y) { return at_least(x, y); }
COMPONENTWISE T degrees(T radians) { return SCALED(radians, 180 / M_PI); }
COMPONENTWISE T radians(T degrees) { return SCALED(degrees, M_PI / 180); }
COMPONENTWISE T mix(T x, T y, T a) { return multiply_add(y - x, a, x); }
COMPONENTWISE T step(T edge, T x) { return pick(x < edge, 0, 1); }
COMPONENTWISE T sign(T x) { return pick(is_nan(x), 0, pick(x == 0, x, with_sign_of(1, x))); }

// fmin(fmax(x, low), high): a NaN `x` becomes `low`.
COMPONENTWISE T clamp(T x, T low, T high) { return at_most(pick(x > low, x, low), high); }

COMPONENTWISE T smoothstep(T edge0, T edge1, T x) {
  const T t = clamp((x - edge0) / (edge1 - edge0), (T)0, (T)1);
  return t * t * multiply_add(t, -2, 3);
}
