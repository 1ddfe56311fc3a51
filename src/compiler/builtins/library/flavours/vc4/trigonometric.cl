// Sine, cosine and tangent, of radians and of half turns.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"
#include "src/compiler/builtins/library/math/trigonometric.h"

// quarters * pi / 2 + r, with r up to pi / 4. The result is NaN if `poison` has all its bits set.
typedef struct fine_angle {
  pair r;
  uint quarters, poison;
} fine_angle;

// 2 / pi, from the bit of weight 2^31 down.
static constant uint two_over_pi[] = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                      0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};

HELPER uint word_at(uint bit) {
  const constant uint *words = two_over_pi + bit / 32;
  return __builtin_elementwise_fshl(words[0], words[1], bit);
}

// Payne and Hanek's reduction. Earlier bits of 2 / pi give whole turns.
HELPER fine_angle reduce_large(float a) {
  const uint bit = biased_exponent(a) - BIAS - FRACTION_BITS + 30, m = significand_bits(a);
  const ulong quarters = ((ulong)(m * word_at(bit)) << 32) + (ulong)m * word_at(bit + 32) +
                         ((ulong)m * word_at(bit + 64) >> 32);  // with 62 bits of fraction
  const bool is_behind = quarters >> 61 & 1;
  const ulong distance = (is_behind ? -quarters : quarters) << 2;
  const int upper = distance >> 40, lower = (uint)(distance >> 9) & INT_MAX;
  const pair fraction = exact_sum(upper * 0x1p-24f, lower * 0x1p-55f), radians = exact_product(fraction.HIGH, M_PI_2_F);
  const float low = radians.LOW + fraction.LOW * M_PI_2_F + fraction.HIGH * (PART(1, PI_FUSED_PARTS) / 2);
  return (fine_angle){(pair)(pick(is_behind, -radians.HIGH, radians.HIGH), pick(is_behind, -low, low)),
                      (uint)(quarters >> 62) + is_behind, -exceeds(a, FLT_MAX)};
}

// The parts of pi are short, so that products are exact.
HELPER fine_angle reduce_moderate(float a) {
  const float pi[] = {PI_SHORT_PARTS};
  const int quarters = a * M_2_PI_F + 0.5f;
  const float n = quarters;
  const pair r = exact_sum(a - n * (pi[0] / 2) - n * (pi[1] / 2), n * (-pi[2] / 2));
  return (fine_angle){(pair)(r.HIGH, r.LOW - n * ((pi[3] + pi[4]) / 2)), quarters};
}

HELPER fine_angle reduce_radians(float x) {
  const fine_angle moderate = reduce_moderate(magnitude(x));
  return RARELY(exceeds(x, 0x1p12f)) ? reduce_large(magnitude(x)) : moderate;
}

// From 2^24 on, every float is a whole number of turns.
HELPER fine_angle reduce_half_turns(float x) {
  const float a = magnitude_up_to(x, 0x1p24f);
  const int quarters = ((int)(4 * a) + 1) >> 1;
  return (fine_angle){(pair)((a - 0.5f * quarters) * M_PI_F, 0), quarters, -exceeds(x, FLT_MAX)};
}

HELPER float sin_of_rest(pair r) {
  const float z = r.HIGH * r.HIGH;
  return r.HIGH + (r.HIGH * z * POLYNOMIAL(z, SIN_TERMS) + r.LOW);
}

HELPER float poisoned(float x, fine_angle a) { return from_bits(to_bits(x) | a.poison); }

// Of the angle plus more quarter turns.
HELPER float sine(fine_angle a, uint more) {
  const uint quarters = a.quarters + more;
  return poisoned(negate_if_odd(pick(quarters & 1, reduced_cos(a.r.HIGH), sin_of_rest(a.r)), quarters >> 1), a);
}

HELPER float tangent(fine_angle a) {
  const float s = sin_of_rest(a.r), c = reduced_cos(a.r.HIGH);
  const float ratio = total(precise_quotient(pick(a.quarters & 1, -c, s), pick(a.quarters & 1, s, c)));
  return poisoned(pick(!(a.quarters & 1) & !exceeds(s, NEGLIGIBLE), s, ratio), a);
}

COMPONENTWISE float sin(float x) { return times_sign_of(sine(reduce_radians(x), 0), x); }
COMPONENTWISE float cos(float x) { return sine(reduce_radians(x), 1); }
COMPONENTWISE float tan(float x) { return times_sign_of(tangent(reduce_radians(x)), x); }

#define DEFINE_SINCOS(space, ...)                            \
  COMPONENTWISE float sincos(float x, space float *cosine) { \
    const fine_angle a = reduce_radians(x);                  \
    *cosine = sine(a, 1);                                    \
    return times_sign_of(sine(a, 0), x);                     \
  }
EACH_WRITABLE_SPACE(DEFINE_SINCOS)

HELPER float positive_if_zero(float x) { return pick(is_zero(x), 0, x); }

COMPONENTWISE float sinpi(float x) { return times_sign_of(positive_if_zero(sine(reduce_half_turns(x), 0)), x); }
COMPONENTWISE float cospi(float x) { return positive_if_zero(sine(reduce_half_turns(x), 1)); }

COMPONENTWISE float tanpi(float x) {
  const fine_angle a = reduce_half_turns(x);
  const float exact = poisoned(negate_if_odd(pick(a.quarters & 1, INFINITY, 0), a.quarters >> 1), a);
  return times_sign_of(pick(is_zero(a.r.HIGH), exact, tangent(a)), x);
}
