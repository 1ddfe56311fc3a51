// Divisions and the square root, from the SFU's estimates. Floats round towards zero.
#include "src/compiler/targets/vc4/routines/qpu.h"

enum { EXPONENT = 0x7f800000, LEAST_NORMAL = 0x00800000, ONE = 0x3f800000 };

// Short by 2^-22 to 2^-19, so that no quotient made with it is too large.
HELPER float short_reciprocal(uint y) {
  const float divisor = y;
  const float estimate = qpu_reciprocal(divisor);
  return estimate * (2 - 0x1p-20f - divisor * estimate);
}

// For a dividend below 2^17. The half keeps a whole quotient from falling short.
ROUTINE uint divide_short(uint x, uint y) { return qpu_ftoi((qpu_itof(x) + 0.5f) * short_reciprocal(y)); }

// The first estimate leaves less than 2^15 times the divisor, and the second less than twice.
HELPER uint divide(uint x, uint y, bool gives_quotient) {
  const float reciprocal = short_reciprocal(y);
  const uint coarse = (uint)qpu_ftoi(qpu_itof(x >> 1) * reciprocal) << 1;
  x -= coarse * y;
  const uint fine = qpu_ftoi(x * reciprocal) & 0xffff;
  x -= fine * y;
  return gives_quotient ? pick(x >= y, coarse + fine + 1, coarse + fine) : pick(x >= y, x - y, x);
}

ROUTINE uint divide_words(uint x, uint y, bool gives_quotient) { return divide(x, y, gives_quotient); }

ROUTINE ulong divide_longs(ulong x, ulong y, bool gives_quotient) {
  if (!qpu_any((x | y) >> 32)) return divide(x, y, gives_quotient);
  ulong rest = 0;
  for (int i = 0; i < 64; i++) {
    const bool overflows = rest >> 63;
    rest = rest << 1 | x >> 63;
    const bool goes = overflows | (rest >= y);
    rest = pick(goes, rest - y, rest);
    x = x << 1 | goes;
  }
  return gives_quotient ? x : rest;
}

// Within 3 ulp, and never short of a quotient that a float holds: the first estimate is low, and its correction high.
// The exponents are set aside, as the residual could underflow.
ROUTINE float divide_floats(float x, float y) {
  const int x_exponent = as_int(x) & EXPONENT, y_exponent = as_int(y) & EXPONENT;
  const float dividend = x;
  x *= as_float(x_exponent ^ EXPONENT);
  y *= as_float(__builtin_elementwise_max(y_exponent ^ EXPONENT, (int)LEAST_NORMAL));
  const float reciprocal = qpu_reciprocal(y);
  const float estimate = x * (reciprocal * (1 - 0x1p-13f));
  const float quotient = estimate + (x - estimate * y) * (reciprocal * (1 + 0x1p-13f));
  const int exponent = x_exponent - y_exponent, part = exponent >> 1 & -LEAST_NORMAL;
  return pick(x_exponent == EXPONENT, dividend * reciprocal, quotient) * as_float(ONE + part) *
         as_float(ONE + exponent - part);
}

// Biased in the same way.
ROUTINE float square_root(float x) {
  const bool is_tiny = as_int(x) < as_int(0x1p-64f);
  x = pick(is_tiny, x * 0x1p64f, x);
  const float reciprocal = qpu_rsqrt(x);
  const float estimate = x * (reciprocal * (1 - 0x1p-13f));
  const float root = estimate + (x - estimate * estimate) * (reciprocal * (0.5f + 0x1p-13f));
  // Only for infinity, whose estimate is zero, is the second the larger.
  return pick(is_tiny, root * 0x1p-32f, as_float(__builtin_elementwise_max(as_int(root), as_int(x * 0x1p-64f))));
}
