// What the QPU's back end makes of the operations that the hardware lacks.
#include <math.h>
#include <stdio.h>

#include "tests/compiler/videocore_trial.h"

enum { COUNT = 4096, MOST_RESULTS = 16 };

static uint64_t x[COUNT], y[COUNT], results[MOST_RESULTS][COUNT];

// Each expression is of `x` and `y`, which have the low bits of those arrays. It is converted to ulong.
static void evaluate(const char *type, const char *const *expressions) {
  pcl_text source = {0};
  pcl_text_format(&source,
                  "kernel void k(global ulong *out, global const %s *xs, global const %s *ys) {\n"
                  "  size_t i = get_global_id(0), at = i * (8 / sizeof *xs); %s x = xs[at], y = ys[at];\n",
                  type, type, type);
  for (int i = 0; expressions[i]; i++) pcl_text_format(&source, "  out[%d + i] = %s;\n", i * COUNT, expressions[i]);
  pcl_text_format(&source, "}");
  RUN_ON_VIDEOCORE(pcl_text_string(&source), QUICK, COUNT, .buffers = {BUFFER(results), BUFFER(x), BUFFER(y)});
  pcl_text_clear(&source);
}
#define EVALUATE(type, ...) evaluate((type), (const char *[]){__VA_ARGS__, NULL})

static void check_result(int which, int i, uint64_t right) {
  CHECK_MESSAGE(results[which][i] == right, "result %d of 0x%llx and 0x%llx is 0x%llx, not 0x%llx", which,
                (unsigned long long)x[i], (unsigned long long)y[i], (unsigned long long)results[which][i],
                (unsigned long long)right);
}

static void fill_with_integers(void) {
  for (int i = 0; i < COUNT; i++) x[i] = awkward_bits(), y[i] = awkward_bits();
}

static float as_float(uint64_t bits) {
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static uint64_t bits_of(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// With exponents from `lowest` up, and significands that are often short.
static uint64_t awkward_float(int lowest, int exponents) {
  static uint32_t turn;
  return (awkward_bits() & 0x807fffff) | (127 + lowest + ((++turn * 2654435761U >> 8) % exponents)) << 23;
}

#define TEST_DIVISION(name, type)                                                                 \
  TEST(videocore_divides_##name) {                                                                \
    fill_with_integers();                                                                         \
    EVALUATE(#name, "x / y", "x % y", "x / 7", "x % 1000", "x / 16", "x % 16");                   \
    for (int i = 0; i < COUNT; i++) {                                                             \
      const __int128 a = (type)x[i], b = (type)y[i];                                              \
      const __int128 right[] = {b ? a / b : 0, b ? a % b : 0, a / 7, a % 1000, a / 16, a % 16};   \
      for (int k = b == 0 || b == -1 ? 2 : 0; k < 6; k++) check_result(k, i, (uint64_t)right[k]); \
    }                                                                                             \
  }
TEST_DIVISION(short, int16_t)
TEST_DIVISION(ushort, uint16_t)
TEST_DIVISION(int, int32_t)
TEST_DIVISION(uint, uint32_t)
TEST_DIVISION(long, int64_t)
TEST_DIVISION(ulong, uint64_t)

static void check_bit_operations(const char *type, int bits) {
  fill_with_integers();
  EVALUATE(type, "clz(x)", "popcount(x)", "rotate(x, y)", "add_sat(x, y)", "sub_sat(x, y)", "mul_hi(x, y)",
           "min(x, y)");
  const uint64_t all = UINT64_MAX >> (64 - bits);
  for (int i = 0; i < COUNT; i++) {
    const uint64_t a = x[i] & all, b = y[i] & all, turn = b % (unsigned)bits;
    check_result(0, i, a ? (uint64_t)(__builtin_clzll(a) - 64 + bits) : (uint64_t)bits);
    check_result(1, i, (uint64_t)__builtin_popcountll(a));
    check_result(2, i, turn ? (a << turn | a >> ((unsigned)bits - turn)) & all : a);
    check_result(3, i, a > all - b ? all : a + b);
    check_result(4, i, a > b ? a - b : 0);
    check_result(5, i, (uint64_t)((unsigned __int128)a * b >> bits));
    check_result(6, i, a < b ? a : b);
  }
}

TEST(videocore_works_on_the_bits_of_any_width) {
  check_bit_operations("uchar", 8);
  check_bit_operations("ushort", 16);
  check_bit_operations("uint", 32);
  check_bit_operations("ulong", 64);
}

static double ulps_off(uint64_t found, double right) {
  return fabs(as_float(found) - right) / ldexp(1, ilogb(right) - 23);
}

TEST(videocore_divides_floats_and_takes_roots_at_any_exponent) {
  for (int i = 0; i < COUNT; i++) x[i] = awkward_float(-126, 254), y[i] = awkward_float(-126, 254);
  EVALUATE("float", "as_uint(x / y)", "as_uint(x / 255.0f)", "as_uint(__builtin_elementwise_sqrt(fabs(x)))");
  for (int i = 0; i < COUNT; i++) {
    const double a = as_float(x[i]), right[] = {a / as_float(y[i]), a / 255, sqrt(fabs(a))};
    for (int k = 0; k < 3; k++) {
      const bool is_normal = fabs(right[k]) > 0x1.0001p-126 && fabs(right[k]) < 0x1.fffp127;
      CHECK_MESSAGE(!is_normal || ulps_off(results[k][i], right[k]) <= 3, "result %d of %a and %a is %a, not %a", k, a,
                    as_float(y[i]), as_float(results[k][i]), right[k]);
    }
  }
}

TEST(videocore_keeps_infinity_through_a_division) {
  const float cases[][3] = {
      {INFINITY, 3, INFINITY}, {INFINITY, -0x1p127F, -INFINITY}, {-5, 0, -INFINITY}, {0x1p127F, INFINITY, 0}};
  for (int i = 0; i < COUNT; i++) x[i] = bits_of(cases[i % 4][0]), y[i] = bits_of(cases[i % 4][1]);
  EVALUATE("float", "as_uint(x / y)");
  for (int i = 0; i < COUNT; i++) check_result(0, i, bits_of(cases[i % 4][2]));
}

TEST(videocore_never_falls_short_of_a_whole_quotient_or_root) {
  for (int i = 0; i < COUNT; i++) x[i] = bits_of((float)i + 1), y[i] = bits_of((float)(awkward_bits() % COUNT) + 1);
  EVALUATE("float", "(int)(x * y / y)", "(int)(x * 255 / 255.0f)", "(int)__builtin_elementwise_sqrt(x * x)");
  for (int i = 0; i < COUNT; i++) {
    for (int k = 0; k < 3; k++) check_result(k, i, (uint64_t)i + 1);
  }
}

TEST(videocore_rounds_floats_exactly) {
  for (int i = 0; i < COUNT; i++) x[i] = i < 64 ? bits_of((float)(i - 32) / 4) : awkward_float(-4, 40);
  x[0] = bits_of(INFINITY), x[1] = bits_of(-NAN), x[2] = bits_of(-0.0F), x[3] = bits_of(nextafterf(0.5F, 0));
  EVALUATE("float", "as_uint(__builtin_elementwise_floor(x))", "as_uint(__builtin_elementwise_ceil(x))",
           "as_uint(__builtin_elementwise_trunc(x))", "as_uint(__builtin_elementwise_rint(x))",
           "as_uint(__builtin_elementwise_round(x))");
  float (*const right[])(float) = {floorf, ceilf, truncf, rintf, roundf};
  for (int i = 0; i < COUNT; i++) {
    for (int k = 0; k < 5; k++) check_result(k, i, bits_of(right[k](as_float(x[i]))));
  }
}

static uint64_t cut_to_float(__int128 integer) {
  const float nearest = (float)integer;
  return bits_of((integer < 0 ? (__int128)nearest < integer : (__int128)nearest > integer) ? nextafterf(nearest, 0)
                                                                                           : nearest);
}

TEST(videocore_converts_towards_zero) {
  fill_with_integers();
  EVALUATE("ulong", "as_uint((float)x)", "as_uint((float)(long)x)", "as_uint((float)(uint)x)",
           "as_uint((float)(char)x)");
  for (int i = 0; i < COUNT; i++) {
    const __int128 integers[] = {x[i], (int64_t)x[i], (uint32_t)x[i], (int8_t)x[i]};
    for (int k = 0; k < 4; k++) check_result(k, i, cut_to_float(integers[k]));
  }
  for (int i = 0; i < COUNT; i++) x[i] = awkward_float(-2, 65), y[i] = awkward_float(-2, 34);
  EVALUATE("float", "(long)x", "(ulong)(2 * fabs(x))", "(uint)fabs(y)");
  for (int i = 0; i < COUNT; i++) {
    check_result(0, i, (uint64_t)(int64_t)as_float(x[i]));
    check_result(1, i, (uint64_t)(2 * fabsf(as_float(x[i]))));
    check_result(2, i, (uint32_t)fabsf(as_float(y[i])));
  }
}

TEST(videocore_compares_floats_as_ieee_does) {
  const float values[] = {0.0F, -0.0F, 1, -1, 0x1p-126F, 0x1.000002p-126F, 0x1p127F, INFINITY, -INFINITY, NAN, -NAN};
  const int count = sizeof values / sizeof *values;
  for (int i = 0; i < COUNT; i++) x[i] = bits_of(values[i % count]), y[i] = bits_of(values[i / count % count]);
  EVALUATE("float", "x < y", "x >= y", "x == y", "x != y", "!(x > y)", "islessgreater(x, y)", "isunordered(x, y)",
           "x == 0", "x > 1", "isinf(x)", "isnormal(x)", "isnan(fmin(x, y))");
  for (int i = 0; i < COUNT; i++) {
    const float a = as_float(x[i]), b = as_float(y[i]);
    const bool right[] = {(a < b),           (a >= b), a == b, a != b,   !(a > b),    islessgreater(a, b),
                          isunordered(a, b), a == 0,   a > 1,  isinf(a), isnormal(a), isnan(a) && isnan(b)};
    for (int k = 0; k < (int)sizeof right; k++) check_result(k, i, right[k]);
  }
}
