#include <CL/cl_half.h>
#include <fenv.h>
#include <float.h>
#include <math.h>

#include "tests/platforms/device.h"

enum { ITEMS = 1002, HALVES = 1 << 16 };

static void check_same(double actual, double expected, double input, int column) {
  CHECK_MESSAGE(isnan(expected) ? isnan(actual) : actual == expected && !signbit(actual) == !signbit(expected),
                "result %d for %a is %a, not %a", column, input, actual, expected);
}

// Ties, both zeros, and numbers on both sides of the first that has no fraction.
static double awkward(int i, double first_whole) {
  const double special[] = {0, 1, -0.0, 2, INFINITY, -INFINITY, NAN, 3, 0.49999997F, 1e30};
  if (i < (int)(sizeof special / sizeof *special)) return special[i];
  const int step = i / 4 - ITEMS / 8;
  return (i % 2 ? -1 : 1) * (i % 4 < 2 ? 0.25 * step + 0.125 * !step : first_whole + 0.5 * step);
}

static void check_exact(double x, double y, const double *actual, bool is_float) {
  const double expected[] = {floor(x), ceil(x),    trunc(x),   rint(x),
                             round(x), fmin(x, y), fmax(x, y), is_float ? (float)sqrt(x) : sqrt(x)};
  for (int k = 0; k < 8; k++) check_same(actual[k], expected[k], x, k);
}

TEST(rounding_and_extremes_are_exact) {
  static float floats[ITEMS], from_floats[ITEMS][8];
  static double doubles[ITEMS], from_doubles[ITEMS][8];
  for (int i = 0; i < ITEMS; i++) {
    floats[i] = (float)awkward(i, 0x1p23);
    doubles[i] = awkward(i, 0x1p52);
  }
  RUN("exact_floats", ITEMS, from_floats, floats);
  RUN("exact_doubles", ITEMS, from_doubles, doubles);
  for (int i = 0; i < ITEMS; i++) {
    double widened[8];
    for (int k = 0; k < 8; k++) widened[k] = from_floats[i][k];
    check_exact(floats[i], floats[i ^ 1], widened, true);
    check_exact(doubles[i], doubles[i ^ 1], from_doubles[i], false);
  }
}

// The products are ties, for a float or for a double, which a tiny addend must break.
TEST(fma_rounds_once) {
  const double in[][3] = {{1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100},
                          {1 + 0x1p-12, 1 + 0x3p-12, -0x1p-100},
                          {1 + 0x1p-26, 1 + 0x1p-27, 0x1p-200},
                          {INFINITY, 1, 1}};
  const double expected[][2] = {{1 + 0x1p-11 + 0x1p-24, 1 + 0x1p-11 + 0x1p-23},
                                {1 + 0x1p-10 + 0x3p-24, 1 + 0x1p-10 + 0x1p-23},
                                {1 + 0x3p-27 + 0x1p-52, 1},
                                {INFINITY, INFINITY}};
  double out[4][2] = {0};
  RUN("fuse", 4, out, in);
  for (int i = 0; i < 8; i++) check_same(out[i / 2][i % 2], expected[i / 2][i % 2], in[i / 2][0], i % 2);
}

TEST(maths_is_within_its_limits) {
  static float in[ITEMS], out[ITEMS][8];
  for (int i = 0; i < ITEMS; i++) in[i] = (float)exp2((i - ITEMS / 2.0) / 17);
  RUN("approximate", ITEMS, out, in);
  for (int i = 0; i < ITEMS; i++) {
    const double x = in[i], ulps[] = {2, 3, 4, 6, 16, 5, 2, 0};
    const double expected[] = {1 / sqrt(x),  log(x),  sin(x),  exp(1 / (1 + x)),
                               pow(x, 0.3F), atan(x), cbrt(x), fmod(x, 0.7F)};
    for (int k = 0; k < 8; k++) {
      CHECK_MESSAGE(fabs(out[i][k] - expected[k]) <= ulps[k] * FLT_EPSILON * fabs(expected[k]),
                    "result %d for %a is %a, not %a", k, x, out[i][k], expected[k]);
    }
  }
}

TEST(normal_results_survive_denormal_steps) {
  static float in[ITEMS][2], out[ITEMS][4];
  for (int i = 0; i < ITEMS; i++) {
    in[i][0] = ldexpf(1 + 0.000991F * (float)i, i % 2 ? i % 120 : -105);
    in[i][1] = ldexpf(1.999F - 0.000977F * (float)i, -115 - i % 9);
  }
  RUN("near_underflow", ITEMS, out, in);
  for (int i = 0; i < ITEMS; i++) {
    const double x = in[i][0], y = in[i][1], expected[] = {fmod(x, y), remainder(x, y), remainder(x, y), 0x5p-65};
    for (int k = 0; k < 4; k++)
      if (fabs(expected[k]) >= FLT_MIN || out[i][k] != 0) check_same(out[i][k], expected[k], x, k);
  }
}

static void check_half(cl_half actual, double exact, double input, int column) {
  check_same(cl_half_to_float(actual), cl_half_to_float(cl_half_from_double(exact, CL_HALF_RTE)), input, column);
}

TEST(every_half_is_loaded_and_computed_with) {
  static cl_half in[HALVES], results[HALVES][4];
  static float loaded[HALVES];
  for (int i = 0; i < HALVES; i++) in[i] = (cl_half)i;
  RUN("load_halves", HALVES, loaded, in);
  RUN("use_halves", HALVES, results, in);
  for (int i = 0; i < HALVES; i++) {
    const double x = cl_half_to_float(in[i]);
    check_same(loaded[i], x, x, -1);
    const double expected[] = {x * x, -floor(x), isnan(x) ? 2 : fmax(fabs(x), 2),
                               (isfinite(x) && fabs(x) >= 0x1p-14) + (x < 1)};
    for (int k = 0; k < 4; k++) check_half(results[i][k], expected[k], x, k);
  }
}

// Each tie, and a double on either side of it that a float cannot tell from it.
TEST(halves_are_rounded_once) {
  enum { COUNT = 3 * 0x7C00 };
  static double in[COUNT];
  static cl_half out[COUNT][2];
  for (int i = 0; i < COUNT; i++) {
    const double above = fmin(cl_half_to_float((cl_half)(i / 3 + 1)), 65536);
    const double tie = (cl_half_to_float((cl_half)(i / 3)) + above) / 2;
    in[i] = (i % 2 ? -tie : tie) * (1 + (i % 3 - 1) * 0x1p-40);
  }
  RUN("store_halves", COUNT, out, in);
  for (int i = 0; i < COUNT; i++) {
    check_half(out[i][0], (float)in[i], in[i], 0);
    check_half(out[i][1], in[i], in[i], 1);
  }
}

TEST(the_device_says_whether_denormals_survive) {
  static float in[ITEMS], out[ITEMS];
  for (int i = 0; i < ITEMS; i++) in[i] = FLT_MIN;
  RUN("halve", ITEMS, out, in);
  int kept = 0;
  for (int i = 0; i < ITEMS; i++) kept += out[i] == FLT_MIN / 2;
  cl_device_fp_config config;
  OK(clGetDeviceInfo(the_device()->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof config, &config, NULL));
  CHECK_EQ(kept == ITEMS, (config & CL_FP_DENORM) != 0);
}

TEST(the_callers_rounding_is_ignored_and_kept) {
  const float in[] = {0x1p-30F};
  float out[] = {1};
  CHECK_EQ(fesetround(FE_UPWARD), 0);
  RUN("saxpy", 1, out, in);
  CHECK_EQ(fegetround(), FE_UPWARD);
  fesetround(FE_TONEAREST);
  CHECK(out[0] == 1);
}
