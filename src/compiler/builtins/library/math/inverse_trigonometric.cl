// The inverse trigonometric functions. Each helper answers in the unit of which `half_turn` make 180 degrees.
#include "src/compiler/builtins/library/math/arithmetic.h"

#define PI ((T)M_PI)

// t + t^3 * series radians, where z = t^2.
HELPER T odd_series(T t, T z, T series, T half_turn) {
  const T per_radian = half_turn == PI ? 1 : (T)M_1_PI;
  return multiply_add(t * (z * per_radian), series, t * per_radian);
}

HELPER T small_arctangent(T t, T half_turn) { return odd_series(t, t * t, POLYNOMIAL(t * t, ATAN_TERMS), half_turn); }

// The angle of a point, from the smaller and the larger of its magnitudes, whose sum is finite.
HELPER T first_quadrant_angle(T smaller, T larger, bool is_steep, T half_turn) {
#if BITS == 32
  const T angle = small_arctangent(smaller / larger, half_turn);
#else
  // Beyond 22.5 degrees it is measured from the diagonal, which halves the polynomial.
  const bool is_diagonal = larger * (M_SQRT2 - 1) < smaller;
  const T ratio = pick(is_diagonal, smaller - larger, smaller) / pick(is_diagonal, smaller + larger, larger);
  const T part = small_arctangent(ratio, half_turn), angle = pick(is_diagonal, half_turn / 4 + part, part);
#endif
  return pick(is_steep, half_turn / 2 - angle, angle);
}

HELPER T arctangent(T x, T half_turn) {
  const T a = magnitude(x);
  return with_sign_of(first_quadrant_angle(at_most(a, 1), at_least(a, 1), a > 1, half_turn), x);
}

HELPER T arctangent2(T y, T x, T half_turn) {
  const T across = magnitude(x), up = magnitude(y);
  const bool is_steep = up > across;
  const T smaller = pick(is_steep, across, up), larger = pick(is_steep, up, across);
  // A double's sum must not overflow, and its product with a constant must not be denormal.
  const T scale = BITS == 32 ? 1 : pick(smaller > 1, (T)0.5, pick(larger < 1, (T)0x1p60, 1));
  T angle = first_quadrant_angle(smaller * scale, larger * scale, is_steep, half_turn);
  angle = pick(up == across, pick(up == 0, 0, half_turn / 4), angle);  // 0 / 0 and infinity / infinity too
  return with_sign_of(pick(has_sign_bit(x), half_turn - angle, angle), y);
}

// asin(a) up to 1/2, and acos(a) / 2 beyond.
HELPER T reduced_arcsine(T a, T half_turn) {
  const T z = pick(a > (T)0.5, multiply_add(a, (T)-0.5, (T)0.5), a * a);
  return odd_series(pick(a > (T)0.5, square_root(z), a), z, POLYNOMIAL(z, ASIN_TERMS), half_turn);
}

HELPER T arcsine(T x, T half_turn) {
  const T angle = reduced_arcsine(magnitude(x), half_turn);
  return with_sign_of(pick(magnitude(x) > (T)0.5, multiply_add(angle, -2, half_turn / 2), angle), x);
}

HELPER T arccosine(T x, T half_turn) {
  const T angle = with_sign_of(reduced_arcsine(magnitude(x), half_turn), x);
  return pick(magnitude(x) > (T)0.5, multiply_add(angle, 2, pick(x < 0, half_turn, 0)), half_turn / 2 - angle);
}

COMPONENTWISE T asin(T x) { return arcsine(x, PI); }
COMPONENTWISE T acos(T x) { return arccosine(x, PI); }
COMPONENTWISE T atan(T x) { return arctangent(x, PI); }
COMPONENTWISE T atan2(T y, T x) { return arctangent2(y, x, PI); }
COMPONENTWISE T asinpi(T x) { return arcsine(x, 1); }
COMPONENTWISE T acospi(T x) { return arccosine(x, 1); }
COMPONENTWISE T atanpi(T x) { return arctangent(x, 1); }
COMPONENTWISE T atan2pi(T y, T x) { return arctangent2(y, x, 1); }
