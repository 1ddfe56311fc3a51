#include "tests/builtins/running/numbers.h"

#include <string.h>

const number_type types[TYPE_COUNT] = {
    {"char", 8, true, 0, 0},      {"uchar", 8, false, 0, 0},      {"short", 16, true, 0, 0},
    {"ushort", 16, false, 0, 0},  {"int", 32, true, 0, 0},        {"uint", 32, false, 0, 0},
    {"long", 64, true, 0, 0},     {"ulong", 64, false, 0, 0},     {"half", 16, true, 11, 16},
    {"float", 32, true, 24, 128}, {"double", 64, true, 53, 1024},
};

number highest_of(const number_type *type) {
  if (type->precision) return ldexpl(1 - ldexpl(1, -type->precision), type->max_exponent);
  return ldexpl(1, type->bits - type->is_signed) - 1;
}

number lowest_of(const number_type *type) {
  if (type->precision) return -highest_of(type);
  return type->is_signed ? -highest_of(type) - 1 : 0;
}

number load_number(const number_type *type, const void *array, size_t index) {
  if (type == &types[HALF]) return ((const _Float16 *)array)[index];
  if (type == &types[FLOAT]) return ((const float *)array)[index];
  if (type == &types[DOUBLE]) return ((const double *)array)[index];
  uint64_t bits = 0;
  memcpy(&bits, (const char *)array + index * type->bits / 8, type->bits / 8);
  return type->is_signed && bits >> (type->bits - 1) ? bits - ldexpl(1, type->bits) : bits;
}

void store_number(const number_type *type, void *array, size_t index, number value) {
  if (type == &types[HALF]) {
    ((_Float16 *)array)[index] = (_Float16)value;
  } else if (type == &types[FLOAT]) {
    ((float *)array)[index] = (float)value;
  } else if (type == &types[DOUBLE]) {
    ((double *)array)[index] = (double)value;
  } else {
    const uint64_t bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    memcpy((char *)array + index * type->bits / 8, &bits, type->bits / 8);
  }
}

static int ulp_exponent(const number_type *type, number value) {
  const int lowest = 2 - type->max_exponent, exponent = value == 0 ? lowest : ilogbl(value);
  return (exponent < lowest ? lowest : exponent) + 1 - type->precision;
}

number round_to_floating(const number_type *type, number value, number (*to_integer)(number)) {
  if (!isfinite(value)) return value;
  const int exponent = ulp_exponent(type, value);
  const number rounded = ldexpl(to_integer(ldexpl(value, -exponent)), exponent);
  if (fabsl(rounded) <= highest_of(type)) return rounded;
  const bool rounds_outward = to_integer(copysignl(0.75L, value)) != 0;
  return copysignl(rounds_outward ? INFINITY : highest_of(type), value);
}

number ulp_error(const number_type *type, number actual, number exact) {
  if (isnan(actual) || isnan(exact)) return isnan(actual) && isnan(exact) ? 0 : INFINITY;
  if (actual == round_to_floating(type, exact, rintl) && isinf(actual)) return 0;
  if (isinf(exact)) return INFINITY;
  if (isinf(actual)) actual = copysignl(ldexpl(1, type->max_exponent), actual);
  return ldexpl(fabsl(actual - exact), -ulp_exponent(type, exact));
}

bool is_same_number(number a, number b) { return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b); }

// SplitMix64.
uint64_t random_bits(void) {
  static uint64_t state;
  uint64_t z = state += 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

number random_between(number low, number high) { return low + (high - low) * (random_bits() * 0x1p-64L); }

size_t edge_values(const number_type *type, number out[MAX_EDGE_VALUES]) {
  size_t count = 0;
  if (!type->precision) {
    const number high = highest_of(type), low = lowest_of(type);
    const number values[] = {0, 1, 2, 3, -1, -2, -3, type->bits, high, high - 1, floorl(high / 2) + 1, low, low + 1};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
      if (values[i] >= low) out[count++] = values[i];
    return count;
  }
  const number normal = ldexpl(1, 2 - type->max_exponent), epsilon = ldexpl(1, 1 - type->precision);
  const number magnitudes[] = {0,
                               normal * epsilon,
                               normal * (1 - epsilon),
                               normal,
                               0.25L,
                               0.5L - epsilon / 4,
                               0.5L,
                               1 - epsilon / 2,
                               1,
                               1 + epsilon,
                               1.5L,
                               2,
                               2.5L,
                               3,
                               1 / epsilon - 0.5L,
                               1 / epsilon + 1,
                               2 / epsilon,
                               highest_of(type),
                               INFINITY};
  for (size_t i = 0; i < sizeof magnitudes / sizeof *magnitudes; i++) {
    out[count++] = magnitudes[i];
    out[count++] = -magnitudes[i];
  }
  out[count++] = NAN;
  return count;
}

// A few bits at the top and a few lower down, which makes ties and near-ties for every narrower type.
static uint64_t sparse_bits(void) {
  return ((random_bits() % 8 << 61) + (UINT64_C(1) << random_bits() % 64) + random_bits() % 3 - 1) >>
         random_bits() % 64;
}

static number random_magnitude(const number_type *type) {
  const number wobble = 1 + ldexpl(random_between(-1, 1), -(int)(random_bits() % (type->precision + 4)));
  switch (random_bits() % 8) {
    case 0:
      return ldexpl(random_between(1, 2),
                    (int)floorl(random_between(-type->max_exponent - type->precision, type->max_exponent)));
    case 1: return ldexpl(random_between(1, 2), (int)floorl(random_between(-type->precision, type->precision)));
    case 2: return random_between(0, 2);
    case 3: return random_between(0, 12);
    case 4: return random_between(0, type->max_exponent + type->precision);
    case 5: return wobble * (number)(random_bits() % 9) / 2;
    case 6: return (number)(random_bits() >> (40 + random_bits() % 24)) * M_PI_2l;
    default: return ldexpl(sparse_bits(), -(int)(random_bits() % 3));
  }
}

number random_number(const number_type *type) {
  const bool negate = random_bits() % 2;
  if (type->precision) return round_to_floating(type, negate ? -random_magnitude(type) : random_magnitude(type), rintl);
  const uint64_t magnitude = random_bits() % 2 ? sparse_bits() : random_bits() >> random_bits() % 64;
  const uint64_t bits = negate ? -magnitude : magnitude;
  return load_number(type, &bits, 0);
}
