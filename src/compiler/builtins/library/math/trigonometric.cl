// Sine, cosine and tangent, of radians and of half turns.
#include "src/compiler/builtins/library/math/trigonometric.h"

// Up to here, subtract_multiple is precise enough.
HELPER bool is_large(T a) {
  return a > pick(__pcl_has_fma(), BY_PRECISION(0x1p14, 0x1p40), BY_PRECISION(0x1p12, 0x1p20));
}

// a - n * unit * pi, where `unit` is a power of two. Without FMA the parts of pi are short, so that products are exact.
HELPER T subtract_multiple(T a, T n, T unit) {
  const T fused_parts[] = {PI_FUSED_PARTS}, short_parts[] = {PI_SHORT_PARTS};
  if (__pcl_has_fma()) {
    UNROLLED_FOR (uint i = 0; i < sizeof fused_parts / sizeof(T); i++) a = fused(n, -unit * fused_parts[i], a);
  } else {
    UNROLLED_FOR (uint i = 0; i < sizeof short_parts / sizeof(T); i++) a -= n * (unit * short_parts[i]);
  }
  return a;
}

HELPER angle reduce_radians(T a) {
  const T rounded = multiply_add(a, (T)M_2_PI, ROUNDER);
  return (angle){subtract_multiple(a, rounded - ROUNDER, (T)0.5), to_bits(rounded)};
}

#if BITS == 32
// One polynomial over half a turn is cheaper than choosing between two over a quarter.
HELPER float sine_of_half_turn(float r, float rounded) {
  return negate_if_odd(multiply_add(r * (r * r), POLYNOMIAL(r * r, WIDE_SIN_TERMS), r), to_bits(rounded));
}

HELPER float sin_of_moderate(float a) {
  const float rounded = multiply_add(a, M_1_PI_F, ROUNDER);
  return sine_of_half_turn(subtract_multiple(a, rounded - ROUNDER, 1), rounded);
}

HELPER float cos_of_moderate(float a) {
  const float rounded = multiply_add(a, M_1_PI_F, 0.5f) + ROUNDER;
  const float result = sine_of_half_turn(subtract_multiple(a, rounded - ROUNDER - 0.5f, 1), rounded);
  return pick(!__pcl_has_fma() & (a == 0), 1, result);
}
#else
HELPER double sin_of_moderate(double a) { return sine(reduce_radians(a)); }
HELPER double cos_of_moderate(double a) { return cosine(reduce_radians(a)); }
#endif

// The result for moderate angles is computed first, so that only the rare call is conditional.
HELPER T unless_large(T moderate, T a, uint quarters) {
  return RARELY(is_large(a)) ? (T)__pcl_sin_of_large(a, quarters) : moderate;
}

COMPONENTWISE T sin(T x) { return times_sign_of(unless_large(sin_of_moderate(magnitude(x)), magnitude(x), 0), x); }
COMPONENTWISE T cos(T x) { return unless_large(cos_of_moderate(magnitude(x)), magnitude(x), 1); }

COMPONENTWISE T tan(T x) {
  const T a = magnitude(x);
  T result = tangent(reduce_radians(a));
  if (RARELY(is_large(a))) result = __pcl_sin_of_large(a, 0) / __pcl_sin_of_large(a, 1);
  return times_sign_of(result, x);
}

HELPER pair sine_and_cosine(T x) {
  const T a = magnitude(x);
  const angle reduced = reduce_radians(a);
  T s = sine(reduced), c = cosine(reduced);
  if (RARELY(is_large(a))) s = __pcl_sin_of_large(a, 0), c = __pcl_sin_of_large(a, 1);
  return (pair)(times_sign_of(s, x), c);
}

#define DEFINE_SINCOS(space, ...)                \
  COMPONENTWISE T sincos(T x, space T *cosine) { \
    const pair both = sine_and_cosine(x);        \
    *cosine = both.y;                            \
    return both.x;                               \
  }
EACH_WRITABLE_SPACE(DEFINE_SINCOS)

// From -1 to 1.
HELPER T within_a_turn(T half_turns) { return multiply_add(round_to_even(half_turns / 2), -2, half_turns); }

HELPER angle reduce_half_turns(T a) {
  const T in_turn = within_a_turn(a);
  const T rounded = multiply_add(in_turn, 2, ROUNDER);
  return (angle){multiply_add(rounded - ROUNDER, (T)-0.5, in_turn) * (T)M_PI, to_bits(rounded)};
}

// For |r| up to 1/2. Adding zero makes an exact zero positive.
HELPER T reduced_sinpi(T r) { return within(multiply_add(r, POLYNOMIAL(r * r, SINPI_TERMS), 0), -1, 1); }

COMPONENTWISE T sinpi(T x) {
  const T n = round_to_even(magnitude(x));
  // Where n is too large for the sum to show whether it is odd, the result is zero anyway.
  return times_sign_of(reduced_sinpi(negate_if_odd(magnitude(x) - n, to_bits(n + power_of_two(FRACTION_BITS)))), x);
}

COMPONENTWISE T cospi(T x) { return reduced_sinpi((T)0.5 - magnitude(within_a_turn(x))); }

COMPONENTWISE T tanpi(T x) {
  const angle a = reduce_half_turns(magnitude(x));
  const T exact = negate_if_odd(pick(a.quarters & 1, INFINITE, 0), a.quarters >> 1);
  return times_sign_of(pick(a.r == 0, exact, tangent(a)), x);
}
