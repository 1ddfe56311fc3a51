// mingw-w64's fma rounds twice, so code for a processor without the instruction calls this one.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) || defined(PCL_TESTS_OTHER_SYSTEMS)
enum { PRECISION = 53, LEAST_EXPONENT = -1074, TOP_BIT = 125 };

// magnitude * 2^exponent
typedef struct term {
  unsigned __int128 magnitude;
  int exponent;
  bool is_negative;
} term;

static term term_of(double x) {
  int exponent;
  const double fraction = frexp(fabs(x), &exponent);
  return (term){(uint64_t)(fraction * 0x1p53), exponent - PRECISION, x < 0};
}

static int bit_count(unsigned __int128 bits) {
  return bits >> 64 ? 128 - __builtin_clzll((uint64_t)(bits >> 64)) : 64 - __builtin_clzll((uint64_t)bits);
}

// The last bit tells whether any were lost.
static term with_exponent(term t, int exponent) {
  const int shift = exponent - t.exponent > 127 ? 127 : exponent - t.exponent;
  const unsigned __int128 kept = shift < 0 ? t.magnitude << -shift : t.magnitude >> shift;
  return (term){kept | (shift > 0 && kept << shift != t.magnitude), exponent, t.is_negative};
}

static int top_of(term t) { return t.exponent + bit_count(t.magnitude); }

static double rounded(term t) {
  const int last_place = top_of(t) - PRECISION > LEAST_EXPONENT ? top_of(t) - PRECISION : LEAST_EXPONENT;
  const uint64_t quarters = (uint64_t)with_exponent(t, last_place - 2).magnitude;
  const double magnitude = ldexp((double)((quarters + 1 + (quarters >> 2 & 1)) >> 2), last_place);
  return t.is_negative ? -magnitude : magnitude;
}

double portablecl_kernel_fma(double a, double b, double c) {
  if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0) return a * b + c;
  if (!isfinite(c)) return c;
  if (c == 0) return a * b;
  const term x = term_of(a), y = term_of(b);
  term product = {x.magnitude * y.magnitude, x.exponent + y.exponent, x.is_negative != y.is_negative};
  term addend = term_of(c);
  const int exponent = (top_of(product) > top_of(addend) ? top_of(product) : top_of(addend)) - TOP_BIT;
  product = with_exponent(product, exponent);
  addend = with_exponent(addend, exponent);
  term sum = product.magnitude > addend.magnitude ? product : addend;
  const unsigned __int128 lesser = product.magnitude > addend.magnitude ? addend.magnitude : product.magnitude;
  sum.magnitude = product.is_negative == addend.is_negative ? sum.magnitude + lesser : sum.magnitude - lesser;
  return sum.magnitude ? rounded(sum) : 0;
}
#endif
