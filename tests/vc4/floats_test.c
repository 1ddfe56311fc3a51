#include <fenv.h>
#include <math.h>

#include "tests/vc4/bench.h"

enum { COUNT = 8192 };

static float float_of(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static uint32_t random_float(int least_power, int most_power) {
  const uint32_t power = least_power + random_word() % (most_power - least_power + 1);
  return (random_word() & 0x807fffff) | (127 + power) << 23;
}

// Runs the code on a[i] in r1 and b[i] in r2, and returns where the values of r0 are.
static const uint32_t *apply(const char *code, const uint32_t *a, const uint32_t *b) {
  memcpy(gpu.data + COUNT, a, COUNT * sizeof *a);
  memcpy(gpu.data + 2 * COUNT, b, COUNT * sizeof *b);
  gpu.keeps_data = true;
  run(LANE_ADDRESSES
      "mov r3, r0|ldi rb0, %d|ldi rb1, 64|ldi ra0, %d|ldi vw_setup, 0x80904000|1:|"
      "add r0, r3, rb0|mov t0s, r0|add t0s, r0, rb0|nop; ldtmu0|mov r1, r4; ldtmu0|mov r2, r4|%s" WRITE_ROW_0
      "mov vpm, r0|mov vw_addr, r3|sub.setf ra0, ra0, 1|brr.anynz -, @1|add r3, r3, rb1|nop; read vw_wait|nop",
      4 * COUNT, COUNT / 16, code);
  return gpu.data;
}

static float host_result(int operation, uint32_t a, uint32_t b) {
  switch (operation) {
    case 0: return float_of(a) + float_of(b);
    case 1: return float_of(a) - float_of(b);
    case 2: return float_of(a) * float_of(b);
    case 3: return (float)(int32_t)a;
    default: return truncf(float_of(a));
  }
}

TEST(ordinary_floats_match_the_hosts_when_it_rounds_towards_zero) {
  static const char *const codes[] = {"fadd r0, r1, r2", "fsub r0, r1, r2", "nop; fmul r0, r1, r2", "itof r0, r1",
                                      "ftoi r0, r1|itof r0, r0"};
  static uint32_t a[COUNT], b[COUNT];
  for (int i = 0; i < COUNT; i++) {
    a[i] = random_float(-30, 30);
    b[i] = i % 4 ? random_float(-30, 30) : a[i] ^ (random_word() & 0x80000fff);
    if (i % 8 == 1) a[i] &= 0xff800000;
  }
  for (int operation = 0; operation < (int)PCL_COUNT_OF(codes); operation++) {
    fesetround(FE_UPWARD);
    const uint32_t *results = apply(codes[operation], a, b);
    fesetround(FE_TOWARDZERO);
    for (int i = 0; i < COUNT; i++) {
      CHECK_MESSAGE(float_of(results[i]) == host_result(operation, a[i], b[i]), "%s of %x and %x is %x",
                    codes[operation], a[i], b[i], results[i]);
    }
  }
}

static double exact_special_function(int function, double x) {
  return function == 0 ? 1 / x : function == 1 ? 1 / sqrt(fabs(x)) : function == 2 ? exp2(x) : log2(fabs(x));
}

static const char *const special_functions[] = {"mov recip, r1" NOP2 "mov r0, r4",
                                                "mov recipsqrt, r1" NOP2 "mov r0, r4", "mov exp, r1" NOP2 "mov r0, r4",
                                                "mov log, r1" NOP2 "mov r0, r4"};

TEST(special_functions_are_good_to_14_bits_and_no_more) {
  static uint32_t x[COUNT];
  for (int function = 0; function < 4; function++) {
    for (int i = 0; i < COUNT; i++) x[i] = function == 2 ? random_float(-20, 5) : random_float(-100, 100);
    const uint32_t *results = apply(special_functions[function], x, x);
    double worst = 0;
    for (int i = 0; i < COUNT; i++) {
      const double exact = exact_special_function(function, float_of(x[i]));
      worst = fmax(worst, fabs(float_of(results[i]) - exact) / fmax(fabs(exact), function == 3));
      CHECK_EQ(results[i] & 0xff, 0);
    }
    CHECK_MESSAGE(worst > 0x1p-15 && worst < 0x1.01p-14, "function %d is off by %g", function, worst);
  }
}

TEST(special_functions_at_the_ends_of_their_ranges) {
  static const uint32_t x[COUNT] = {0, 0x7f800000, 0xc3960000, 0x43960000};
  static const uint32_t expected[4][2] = {{0x7f800000, 0}, {0x7f800000, 0}, {0, 0x7f800000}, {0xff800000, 0x7f800000}};
  for (int function = 0; function < 4; function++) {
    const uint32_t *results = apply(special_functions[function], x, x) + (function == 2 ? 2 : 0);
    for (int i = 0; i < 2; i++) CHECK_EQ(results[i], expected[function][i]);
  }
}

TEST(the_hosts_floating_point_state_is_left_alone) {
  feclearexcept(FE_ALL_EXCEPT);
  fesetround(FE_DOWNWARD);
  run("ldi r1, 0x3eaaaaab|fadd r1, r1, 1.0; fmul r2, r1, r1|ftoi r3, r1|%s|%s|%s|%s", special_functions[0],
      special_functions[1], special_functions[2], special_functions[3]);
  CHECK_EQ(fetestexcept(FE_ALL_EXCEPT), 0);
  CHECK_EQ(fegetround(), FE_DOWNWARD);
}
