#include "tests/random/value.h"

#include <string.h>

int size_of_scalar(scalar s) { return s == F32 ? 4 : s == F64 ? 8 : 1 << (s / 2); }
int size_of(type t) { return size_of_scalar(t.element) * (t.width == 3 ? 4 : t.width); }

double as_double(component value) {
  double number;
  memcpy(&number, &value, sizeof number);
  return number;
}

// A sum or product of floats, rounded to `double` and then to `float`, is correctly rounded.
static component from_double(scalar s, double number) {
  if (s == F32) number = (float)number;
  component value;
  memcpy(&value, &number, sizeof value);
  return value;
}

component from_integer(scalar s, int64_t value) {
  if (is_float(s)) return from_double(s, s == F32 ? (float)value : (double)value);
  const int spare_bits = 64 - 8 * size_of_scalar(s);
  const uint64_t at_top = (uint64_t)value << spare_bits;
  return is_signed(s) ? (component)((int64_t)at_top >> spare_bits) : at_top >> spare_bits;
}

static component top_bit(scalar s) { return from_integer(s, (int64_t)((uint64_t)1 << (8 * size_of_scalar(s) - 1))); }

component interesting_value(scalar s, uint64_t entropy) {
  const int64_t bits = (int64_t)entropy >> 4;
  if (is_float(s)) return from_double(s, entropy & 1 ? (double)(bits % 64) / 8 : (double)(bits % 1000000) / 9973);
  switch (entropy % 8) {
    case 0: return from_integer(s, bits % 2);
    case 1: return from_integer(s, (int64_t)(top_bit(s) - (bits & 1)));
    case 2:
    case 3: return from_integer(s, bits & 15);
    case 4: return from_integer(s, bits % 300);
    default: return from_integer(s, (int64_t)(entropy * 0x9E3779B97F4A7C15));
  }
}

static component operate_on_floats(operation op, scalar s, double a, double b) {
  switch (op) {
    case ADD: return from_double(s, a + b);
    case SUBTRACT: return from_double(s, a - b);
    case MULTIPLY: return from_double(s, a * b);
    case LESS: return a < b;
    case LESS_OR_EQUAL: return a <= b;
    case GREATER: return a > b;
    case GREATER_OR_EQUAL: return a >= b;
    case EQUAL: return a == b;
    default: return a != b;
  }
}

// Wide enough for any exact result but a product of `ulong`s, which is only needed modulo 2^64.
typedef __int128 exact;

static exact exact_result(operation op, exact a, exact b, int shift) {
  switch (op) {
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return (exact)((unsigned __int128)a * (unsigned __int128)b);
    case AND: return a & b;
    case OR: return a | b;
    case XOR: return a ^ b;
    case SHIFT_LEFT: return (uint64_t)a << shift;
    case SHIFT_RIGHT: return a >> shift;
    case MINIMUM: return a < b ? a : b;
    case MAXIMUM: return a > b ? a : b;
    case DIVIDE: return a / b;
    case REMAINDER: return a % b;
    case LESS: return a < b;
    case LESS_OR_EQUAL: return a <= b;
    case GREATER: return a > b;
    case GREATER_OR_EQUAL: return a >= b;
    case EQUAL: return a == b;
    default: return a != b;
  }
}

static exact widen(scalar s, component value) { return is_signed(s) ? (exact)(int64_t)value : (exact)value; }

component operate(operation op, type operands, component a, component b, bool *undefined) {
  const scalar s = operands.element;
  if (is_float(s)) return operate_on_floats(op, s, as_double(a), as_double(b));
  const scalar promoted = operands.width == 1 && s < I32 ? I32 : s;
  if ((op == DIVIDE || op == REMAINDER) && (!b || (is_signed(s) && a == top_bit(promoted) && b == UINT64_MAX))) {
    *undefined = true;
    return a;
  }
  const exact result = exact_result(op, widen(s, a), widen(s, b), (int)b & (8 * size_of_scalar(promoted) - 1));
  if (op <= MULTIPLY && is_signed(promoted) && result != (int64_t)from_integer(promoted, (int64_t)result)) {
    *undefined = true;
  }
  return from_integer(s, (int64_t)result);
}

component convert(scalar from, scalar to, component value, bool *undefined) {
  if (from == U64 && is_float(to)) return from_double(to, to == F32 ? (float)value : (double)value);
  if (!is_float(from)) return from_integer(to, (int64_t)value);
  const double number = as_double(value);
  if (is_float(to)) return from_double(to, number);
  if (number > -1e9 && number < 1e9) return from_integer(to, (int64_t)number);
  *undefined = true;
  return 0;
}

void encode(scalar s, component value, void *out) {
  const float narrow = s == F32 ? (float)as_double(value) : 0;
  memcpy(out, s == F32 ? (const void *)&narrow : &value, (size_t)size_of_scalar(s));  // little-endian
}

component decode(scalar s, const void *bytes) {
  component value = 0;
  memcpy(&value, bytes, (size_t)size_of_scalar(s));
  if (!is_float(s)) return from_integer(s, (int64_t)value);
  float narrow;
  memcpy(&narrow, bytes, sizeof narrow);
  return s == F32 ? from_double(s, narrow) : value;
}
