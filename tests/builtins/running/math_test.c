// The maths builtins against the host's `long double` library, at the precision that the specification requires.
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <stdio.h>

#include "src/base/words.h"
#include "tests/builtins/running/expressions.h"

static number sinpi_model(number x) {
  const number n = rintl(x);
  return x == n && isfinite(x) ? copysignl(0, x) : sinl((x - n) * M_PIl) * (fmodl(n, 2) == 0 ? 1 : -1);
}

static number cospi_model(number x) { return sinpi_model(0.5L - fmodl(fabsl(x), 2)) + 0; }

static number powr_model(number x, number y) {
  const bool is_indeterminate = (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
  return x < 0 || isnan(x) || isnan(y) || is_indeterminate ? NAN : powl(fabsl(x), y);
}

static number rootn_model(number x, number n) {
  const bool is_odd = fmodl(n, 2) != 0;
  return n == 0 || (x < 0 && !is_odd) ? NAN : copysignl(powl(fabsl(x), 1 / n), is_odd ? x : 1);
}

// As the VideoCore IV rounds, whose overflows are infinite all the same.
static number truncated_fma(number a, number b, number c) {
  CHECK(fesetround(FE_TOWARDZERO) == 0);
  const volatile number operands[] = {a, b, c}, sum = fmal(operands[0], operands[1], operands[2]);
  CHECK(fesetround(FE_TONEAREST) == 0);
  return fabsl(sum) < 0x1p128L ? round_to_floating(&types[FLOAT], sum, truncl) : sum * INFINITY;
}

// A difference of doubles would be rounded twice by way of `long double`.
static number difference_model(number x, number y, const number_type *type) {
  if (is_on_simulator()) return truncated_fma(1, x, -y);
  return type == &types[DOUBLE] ? (double)x - (double)y : round_to_floating(type, x - y, rintl);
}

static number fract_model(number x, const number_type *type) {
  if (x == 0 || isinf(x)) return copysignl(0, x);
  return isnan(x) ? x : fminl(difference_model(x, floorl(x), type), 1 - ldexpl(1, -type->precision));
}

static number frexp_model(number x, bool wants_exponent) {
  int exponent = 0;
  const number fraction = isfinite(x) ? frexpl(x, &exponent) : x;
  return wants_exponent ? exponent : fraction;
}

static number quotient_model(number x, number y) {
  if (isnan(remainderl(x, y))) return 0;
  const number low = fmodl(x, 128 * y);
  return fmodl(rintl((low - remainderl(x, y)) / y), 128) + 0;
}

static number nextafter_model(number x, number toward, const number_type *type) {
  if (isnan(x) || isnan(toward)) return NAN;
  if (x == toward) return toward;
  return round_to_floating(type, nextafterl(x, toward), toward > x ? ceill : floorl);
}

static number gamma_sign_model(number x) {
  if (x <= 0 && x == rintl(x)) return 0;
  return x < 0 && fmodl(floorl(x), 2) != 0 ? -1 : 1;
}

static number fma_model(number a, number b, number c, const number_type *type) {
  if (is_on_simulator()) return truncated_fma(a, b, c);
  if (type == &types[HALF]) return fmal(a, b, c);
  return type == &types[FLOAT] ? fmaf((float)a, (float)b, (float)c) : fma((double)a, (double)b, (double)c);
}

// X(name, operands, expression, model, half's ulp, float's and double's ulp). The operands are letters: r for the type
// under test, i for int, and =i for an int result. A limit of 0 asks for correct rounding.
// clang-format off
#define FUNCTIONS(X) \
  X(acos, "r", "acos(a)", acosl(a), 2, 4) \
  X(acosh, "r", "acosh(a)", acoshl(a), 2, 4) \
  X(acospi, "r", "acospi(a)", acosl(a) / M_PIl, 2, 5) \
  X(asin, "r", "asin(a)", asinl(a), 2, 4) \
  X(asinh, "r", "asinh(a)", asinhl(a), 2, 4) \
  X(asinpi, "r", "asinpi(a)", asinl(a) / M_PIl, 2, 5) \
  X(atan, "r", "atan(a)", atanl(a), 2, 5) \
  X(atanh, "r", "atanh(a)", atanhl(a), 2, 5) \
  X(atanpi, "r", "atanpi(a)", atanl(a) / M_PIl, 2, 5) \
  X(atan2, "rr", "atan2(a, b)", atan2l(a, b), 2, 6) \
  X(atan2pi, "rr", "atan2pi(a, b)", atan2l(a, b) / M_PIl, 2, 6) \
  X(cbrt, "r", "cbrt(a)", cbrtl(a), 2, 2) \
  X(ceil, "r", "ceil(a)", ceill(a), 0, 0) \
  X(copysign, "rr", "copysign(a, b)", copysignl(a, b), 0, 0) \
  X(cos, "r", "cos(a)", cosl(a), 2, 4) \
  X(cosh, "r", "cosh(a)", coshl(a), 2, 4) \
  X(cospi, "r", "cospi(a)", cospi_model(a), 2, 4) \
  X(degrees, "r", "degrees(a)", a * 180 / M_PIl, 2, 2) \
  X(divide, "rr", "a / b", type == &types[DOUBLE] ? (double)a / (double)b : a / b, 0, 0) \
  X(erf, "r", "erf(a)", erfl(a), 4, 16) \
  X(erfc, "r", "erfc(a)", erfcl(a), 4, 16) \
  X(exp, "r", "exp(a)", expl(a), 2, 3) \
  X(exp2, "r", "exp2(a)", exp2l(a), 2, 3) \
  X(exp10, "r", "exp10(a)", exp10l(a), 2, 3) \
  X(expm1, "r", "expm1(a)", expm1l(a), 2, 3) \
  X(fabs, "r", "fabs(a)", fabsl(a), 0, 0) \
  X(fdim, "rr", "fdim(a, b)", islessequal(a, b) ? 0 : difference_model(a, b, type), 0, 0) \
  X(floor, "r", "floor(a)", floorl(a), 0, 0) \
  X(fma, "rrr", "fma(a, b, c)", fma_model(a, b, c, type), 0, 0) \
  X(fmax, "rr", "fmax(a, b) + (A)0", fmaxl(a, b) + 0, 0, 0) \
  X(fmin, "rr", "fmin(a, b) + (A)0", fminl(a, b) + 0, 0, 0) \
  X(fmod, "rr", "fmod(a, b)", fmodl(a, b), 0, 0) \
  X(fract, "r", "({ A second; fract(a, &second); })", fract_model(a, type), 0, 0) \
  X(fract_whole, "r", "({ A second; fract(a, &second); second; })", floorl(a), 0, 0) \
  X(frexp, "r", "({ WIDE(int) second; frexp(a, &second); })", frexp_model(a, false), 0, 0) \
  X(frexp_exponent, "r=i", "({ R second; frexp(a, &second); second; })", frexp_model(a, true), 0, 0) \
  X(hypot, "rr", "hypot(a, b)", hypotl(a, b), 2, 4) \
  X(ilogb, "r=i", "ilogb(a)", isnan(a) ? INT_MAX : a == 0 ? INT_MIN : ilogbl(a), 0, 0) \
  X(ldexp, "ri", "ldexp(a, b)", ldexpl(a, (int)fmaxl(fminl(b, 4000), -4000)), 0, 0) \
  X(lgamma_sign, "r=i", "({ R second; lgamma_r(a, &second); second; })", gamma_sign_model(a), 0, 0) \
  X(lgamma, "r", "lgamma(fabs(a))", lgammal(fabsl(a)), 4, 32) \
  X(log, "r", "log(a)", logl(a), 2, 3) \
  X(log2, "r", "log2(a)", log2l(a), 2, 3) \
  X(log10, "r", "log10(a)", log10l(a), 2, 3) \
  X(log1p, "r", "log1p(a)", log1pl(a), 2, 2) \
  X(logb, "r", "logb(a)", logbl(a), 0, 0) \
  X(maxmag, "rr", "maxmag(a, b) + (A)0", (fabsl(a) > fabsl(b) ? a : fabsl(b) > fabsl(a) ? b : fmaxl(a, b)) + 0, 0, 0) \
  X(minmag, "rr", "minmag(a, b) + (A)0", (fabsl(a) < fabsl(b) ? a : fabsl(b) < fabsl(a) ? b : fminl(a, b)) + 0, 0, 0) \
  X(modf, "r", "({ A second; modf(a, &second); })", modfl(a, &(number){0}), 0, 0) \
  X(modf_whole, "r", "({ A second; modf(a, &second); second; })", truncl(a), 0, 0) \
  X(nextafter, "rr", "nextafter(a, b)", nextafter_model(a, b, type), 0, 0) \
  X(pow, "rr", "pow(a, b)", powl(a, b), 4, 16) \
  X(pown, "ri", "pown(a, b)", powl(a, b), 4, 16) \
  X(powr, "rr", "powr(a, b)", powr_model(a, b), 4, 16) \
  X(square, "r", "pow(a, (A)2)", a * a, 4, 16) \
  X(cube, "r", "pown(a, (WIDE(int))3)", a * a * a, 4, 16) \
  X(fifteenth, "r", "pow(a, (A)15)", powl(a, 15), 4, 16) \
  X(radians, "r", "radians(a)", a * M_PIl / 180, 2, 2) \
  X(remainder, "rr", "remainder(a, b)", remainderl(a, b), 0, 0) \
  X(remquo, "rr=i", "({ R second; remquo(a, b, &second); second; })", quotient_model(a, b), 0, 0) \
  X(rint, "r", "rint(a)", rintl(a), 0, 0) \
  X(rootn, "ri", "rootn(a, b)", rootn_model(a, b), 4, 16) \
  X(round, "r", "round(a)", roundl(a), 0, 0) \
  X(rsqrt, "r", "rsqrt(a)", 1 / sqrtl(a), 1, 2) \
  X(sign, "r", "sign(a)", isnan(a) ? 0 : a == 0 ? a : copysignl(1, a), 0, 0) \
  X(sin, "r", "sin(a)", sinl(a), 2, 4) \
  X(sincos_sine, "r", "({ A second; sincos(a, &second); })", sinl(a), 2, 4) \
  X(sincos_cosine, "r", "({ A second; sincos(a, &second); second; })", cosl(a), 2, 4) \
  X(sinh, "r", "sinh(a)", sinhl(a), 2, 4) \
  X(sinpi, "r", "sinpi(a)", sinpi_model(a), 2, 4) \
  X(sqrt, "r", "sqrt(a)", type == &types[DOUBLE] ? sqrt((double)a) : sqrtl(a), 0, 0) \
  X(step, "rr", "step(a, b)", b < a ? 0 : 1, 0, 0) \
  X(tan, "r", "tan(a)", tanl(a), 2, 5) \
  X(tanh, "r", "tanh(a)", tanhl(a), 2, 5) \
  X(tanpi, "r", "tanpi(a)", sinpi_model(a) / cospi_model(a), 2, 6) \
  X(tgamma, "r", "tgamma(a)", tgammal(a), 4, 16) \
  X(trunc, "r", "trunc(a)", truncl(a), 0, 0)
// clang-format on

#define UNUSED __attribute__((unused))
#define DEFINE_MODEL(name, operands, expression, model, ...)                                               \
  static number exact_##name(number a, UNUSED number b, UNUSED number c, UNUSED const number_type *type) { \
    return model;                                                                                          \
  }
FUNCTIONS(DEFINE_MODEL)

typedef struct function {
  const char *name, *operands, *expression;
  number (*model)(number a, number b, number c, const number_type *type);
  number half_ulp, ulp;
} function;

#define DEFINE_ROW(name, operands, expression, model, ...) {#name, operands, expression, exact_##name, __VA_ARGS__},
static const function functions[] = {FUNCTIONS(DEFINE_ROW)};

// Random pairs nearly always overflow or vanish, so a third are aimed at results in range, where errors are largest.
static void aim_powers(evaluation *e) {
  const number_type *type = e->operand_types[0];
  for (size_t i = e->count * 2 / 3; i < e->count; i++) {
    const number x = round_to_floating(type, random_between(0.5L, 2), rintl);
    const number y = x == 1 ? 1 : random_between(-type->max_exponent, type->max_exponent) / log2l(x);
    e->operands[0][i] = x;
    e->operands[1][i] = e->operand_types[1] == type ? round_to_floating(type, y, rintl) : fmodl(rintl(y), INT_MAX);
  }
}

// Where an operand is zero or infinite and the type can hold the result, the specification prescribes it.
static bool must_be_exact(const number *operands, size_t count, number exact, number rounded) {
  bool is_special = exact == 0;
  for (size_t k = 0; k < count; k++) is_special |= operands[k] == 0 || isinf(operands[k]);
  return is_special && (exact == 0 || fabsl(exact) == 0.5L || fabsl(exact) == 1 || isinf(exact)) && rounded == exact;
}

static number limit_of(const function *f, const number_type *type) {
  if (type == &types[HALF]) return f->half_ulp;
  if (!is_on_simulator() || pcl_has_word("degrees radians", f->name)) return f->ulp;
  // For the rest, the embedded profile asks for correct rounding or allows 4 ulp at least.
  if (strcmp(f->name, "divide") == 0) return 3;
  return f->ulp > 0 || strcmp(f->name, "sqrt") == 0 ? fmaxl(f->ulp, 4) : 0;
}

static number error_of(const function *f, const evaluation *e, const number *operands, number actual) {
  const number_type *type = e->operand_types[0];
  const number exact = f->model(operands[0], operands[1], operands[2], type), limit = limit_of(f, type);
  const number rounded = e->result_type == type ? round_to_floating(type, exact, rintl) : exact;
  if (is_on_simulator()) {
    // These end in plain arithmetic, which gives neither NaN nor -0.
    const bool is_plain = pcl_has_word("cube degrees divide fmax fmin maxmag minmag radians square", f->name);
    if (is_plain && isnan(exact)) return 0;
    if (strcmp(f->name, "divide") == 0 && operands[1] == 0) return 0;
    if ((is_plain || pcl_has_word("fma tgamma", f->name)) && exact == 0 && actual == 0) return 0;
    if (actual == 0 && exact != 0 && fabsl(exact) < FLT_MIN * (1 + limit * FLT_EPSILON)) return 0;
  }
  const bool is_exact = limit == 0 || must_be_exact(operands, strcspn(f->operands, "="), exact, rounded);
  return is_exact ? (is_same_number(actual, rounded) ? 0 : INFINITY) : ulp_error(type, actual, exact);
}

// On a device without denormals, each of them may count as zero.
static number least_error(const function *f, const evaluation *e, size_t index) {
  number least = INFINITY;
  for (int flushed = 0; least > 0 && flushed < (is_on_simulator() ? 1 << MAX_OPERANDS : 1); flushed++) {
    number operands[MAX_OPERANDS] = {0};
    int changed = 0;
    for (int k = 0; k < MAX_OPERANDS && e->operands[k]; k++) {
      operands[k] = e->operands[k][index];
      if (flushed >> k & 1 && fabsl(operands[k]) < FLT_MIN) operands[k] *= 0, changed |= 1 << k;
    }
    if (changed == flushed) least = fminl(least, error_of(f, e, operands, e->results[0][index]));
  }
  return least;
}

static bool check_function(const function *f, const number_type *type, int width) {
  const size_t operand_count = strcspn(f->operands, "=");
  evaluation e = {
      .result_type = f->operands[operand_count] ? &types[INT] : type, .expressions = {f->expression}, .width = width};
  for (size_t k = 0; k < operand_count; k++) e.operand_types[k] = f->operands[k] == 'i' ? &types[INT] : type;
  choose_operands(&e, 6000);
  if (strncmp(f->name, "pow", 3) == 0) aim_powers(&e);
  evaluate(&e);

  const number limit = limit_of(f, type);
  number worst = 0, at_worst[MAX_OPERANDS] = {0};
  size_t worst_index = 0;
  for (size_t i = 0; i < e.count; i++) {
    const number error = least_error(f, &e, i);
    if (error > worst) worst = error, worst_index = i;
  }
  for (size_t k = 0; k < operand_count; k++) at_worst[k] = e.operands[k][worst_index];
  if (worst > limit || (worst > 0 && getenv("BUILTIN_TEST_SCALE")))
    printf("%s%.2Lf ulp of %.0Lf: %s, not %.9Lg\n", worst > limit ? "WRONG " : "", worst, limit,
           describe(&e, 0, worst_index), f->model(at_worst[0], at_worst[1], at_worst[2], type));
  release_evaluation(&e);
  return worst <= limit;
}

static void check_functions(const number_type *type, bool uses_vectors) {
  size_t failures = 0;
  for (size_t i = 0; i < COUNT(functions); i++)
    failures += !check_function(&functions[i], type, uses_vectors ? 2 + i % 2 : 1);
  CHECK_EQ(failures, 0);
}

TEST_AT_BOTH_LEVELS(half_maths) { check_functions(&types[HALF], false); }
TEST_AT_BOTH_LEVELS(float_maths) { check_functions(&types[FLOAT], false); }
TEST_AT_BOTH_LEVELS(double_maths) { check_functions(&types[DOUBLE], false); }
// Between the other two: it has FMA, but none of the maths operations of AVX-512.
TEST(maths_on_x86_64_v3) {
  CHECK(setenv("PORTABLECL_CPU", "x86-64-v3", 1) == 0);
  check_functions(&types[FLOAT], false);
  check_functions(&types[DOUBLE], false);
}
TEST_ON_SIMULATOR(float_maths) { check_functions(&types[FLOAT], false); }

// LLVM folds constants to nearest and with NaN, where the hardware truncates without. Either has to give a good result.
TEST_ON_SIMULATOR(maths_of_constants) {
#define CONSTANTS 0.0f, 0.75f, -1.0f, 2.5f, -7.875f, 100.5f, 5000000.5f, INFINITY
#define TEXT(...) #__VA_ARGS__
#define TEXT_OF(...) TEXT(__VA_ARGS__)
  static const float constants[] = {CONSTANTS};
  for (const function *f = functions; f < functions + COUNT(functions); f++) {
    if (f->ulp == 0 || strchr(f->operands, 'i')) continue;
    evaluation e = {{&types[FLOAT], &types[FLOAT]}, &types[FLOAT], .width = 1};
    e.expressions[0] = format_text(
        "({ const A all[] = {%s}; A r = 0; _Pragma(\"unroll\") for (int k = 0; k < 8; k++) "
        "{ const A a = all[k], b = 2.5f; if (i %% 8 == k) r = %s; } r; })",
        TEXT_OF(CONSTANTS), f->expression);
    choose_operands(&e, COUNT(constants));
    for (size_t i = 0; i < e.count; i++) e.operands[0][i] = constants[i % COUNT(constants)], e.operands[1][i] = 2.5;
    evaluate(&e);
    for (size_t i = 0; i < COUNT(constants); i++)
      CHECK_MESSAGE(least_error(f, &e, i) <= limit_of(f, &types[FLOAT]), "%s", describe(&e, 0, i));
    release_evaluation(&e);
  }
}

TEST(vector_maths) { check_functions(&types[FLOAT], true); }

// The specification's limits would allow more, but programs pass these to acos, and square roots of 1 - x^2.
static void check_sines_near_one(void) {
  const number_type *type = &types[FLOAT];
  evaluation e = {{type}, type, {"sin(a)", "cos(a - M_PI_2_F)", "sinpi(a * M_1_PI_F)"}, .width = 1};
  choose_operands(&e, 20000);
  for (size_t i = 0; i < e.count; i++) e.operands[0][i] = (float)(M_PI_2 + 0x1p-23 * ((double)(i % 20000) - 10000));
  evaluate(&e);
  for (size_t k = 0; k < 3; k++)
    for (size_t i = 0; i < e.count; i++) CHECK_MESSAGE(e.results[k][i] <= 1, "%s", describe(&e, k, i));
  release_evaluation(&e);
}

TEST_AT_BOTH_LEVELS(sines_and_cosines_never_exceed_one) { check_sines_near_one(); }
TEST_ON_SIMULATOR(sines_and_cosines_never_exceed_one) { check_sines_near_one(); }

// The specification allows an error here, but programs truncate these to count digits, or compare them.
static void check_round_numbers(const number_type *type) {
  static const char *const expressions[] = {"log2(exp2(a)) == a",
                                            "exp2(a) == (1 << (int)a)",
                                            "sinpi(a + 0.5f) * cospi(a) == 1",
                                            "cbrt(a * a * a) == a",
                                            "pow((A)2, a) == (1 << (int)a)",
                                            "rsqrt(exp2(2 * a)) == exp2(-a)",
                                            "hypot(3 * a, 4 * a) == 5 * a",
                                            "({ A p = 1; for (int n = 0; n < a; n++) p *= 10; log10(p) == a; })"};
  for (size_t k = 0; k < COUNT(expressions); k++) {
    evaluation e = {{type}, &types[INT], {expressions[k]}, .width = 1};
    choose_operands(&e, 10);
    for (size_t i = 0; i < e.count; i++) e.operands[0][i] = 1 + i % 10;
    evaluate(&e);
    for (size_t i = 0; i < 10; i++) CHECK_MESSAGE(e.results[0][i] == 1, "%s", describe(&e, 0, i));
    release_evaluation(&e);
  }
}

TEST_AT_BOTH_LEVELS(round_numbers_give_round_results) {
  check_round_numbers(&types[FLOAT]);
  check_round_numbers(&types[DOUBLE]);
}

TEST_ON_SIMULATOR(round_numbers_give_round_results) { check_round_numbers(&types[FLOAT]); }

typedef struct approximation {
  const char *expression, *options;
  number (*model)(number a, number b, number c, const number_type *type);
  number low, high;  // of the operands
  number relative, absolute;
} approximation;

#define RELAXED "-cl-fast-relaxed-math"

// The limits are those of docs/language.md, or the specification's where it has them.
static const approximation approximations[] = {
    {"native_exp(a)", NULL, exact_exp, -80, 80, 0x1p-16, 0},
    {"native_exp2(a)", NULL, exact_exp2, -120, 120, 0x1p-17, 0},
    {"native_exp10(a)", NULL, exact_exp10, -30, 30, 0x1p-16, 0},
    {"native_log(a)", NULL, exact_log, 0, 4, 0x1p-17, 0},
    {"native_log2(a)", NULL, exact_log2, 0, 1e30, 0x1p-17, 0},
    {"native_log10(a)", NULL, exact_log10, 0, 100, 0x1p-17, 0},
    {"native_powr(a, b)", NULL, exact_powr, 0, 8, 0x1p-16, 0x1p-126},
    {"native_sin(a)", NULL, exact_sin, -M_PI, M_PI, 0, 0x1p-18},
    {"native_cos(a)", NULL, exact_cos, -M_PI, M_PI, 0, 0x1p-18},
    {"native_tan(a)", NULL, exact_tan, -1.5, 1.5, 0x1p-17, 0},
    {"native_rsqrt(a)", NULL, exact_rsqrt, 0, 100, 0x1p-21, 0},
    {"native_recip(native_sqrt(a))", NULL, exact_rsqrt, 0, 100, 0x1p-21, 0},
    {"half_sin(a)", NULL, exact_sin, -65536, 65536, 0x1p-11, 0},
    {"half_powr(a, b)", NULL, exact_powr, 0, 8, 0x1p-11, 0x1p-126},
    {"half_exp(a)", NULL, exact_exp, -80, 80, 0x1p-11, 0},
    {"half_exp10(a)", NULL, exact_exp10, -30, 30, 0x1p-11, 0},
    {"half_recip(half_recip(a))", NULL, exact_fabs, 0, 100, 0x1p-11, 0},
    {"half_log(a)", NULL, exact_log, 0, 4, 0x1p-11, 0},
    {"half_rsqrt(a)", NULL, exact_rsqrt, 0, 100, 0x1p-11, 0},
    {"log(a)", RELAXED, exact_log, 0, 100, 0x1p-22, 0},
    {"sin(a)", RELAXED, exact_sin, -M_PI, M_PI, 0, 0x1p-11},
    {"cos(a)", RELAXED, exact_cos, -M_PI, M_PI, 0, 0x1p-11},
    {"({ A cosine; sincos(a, &cosine); cosine; })", RELAXED, exact_cos, -M_PI, M_PI, 0, 0x1p-11},
    {"tan(a)", RELAXED, exact_tan, -1.5, 1.5, 0x1p-11, 0},
    {"pow(a, b)", RELAXED, exact_pow, 0, 8, 0x1p-11, 0x1p-126},
    {"-pow(-a, (A)-1) * a * a + pow(-b, (A)0) - 1", RELAXED, exact_fabs, 1, 8, 0x1p-11, 0},
};

// The VideoCore IV's exponentials and logarithms are its hardware's estimates.
static approximation loosened(approximation f) {
  if (!is_on_simulator() || !strstr(f.expression, "native_")) return f;
  if (strstr(f.expression, "exp") || strstr(f.expression, "tan")) f.relative = 0x1p-13;
  if (strstr(f.expression, "log")) f.relative = f.absolute = 0x1p-14;
  if (strstr(f.expression, "powr")) f.relative = 0x1p-10;
  return f;
}

static void check_approximations(void) {
  const number_type *type = &types[FLOAT];
  for (size_t row = 0; row < COUNT(approximations); row++) {
    const approximation limits = loosened(approximations[row]), *f = &limits;
    evaluation e = {{type, type}, type, {f->expression}, .options = f->options, .width = 1};
    choose_operands(&e, 4000);
    for (size_t i = 0; i < e.count; i++)
      for (int k = 0; k < 2; k++) e.operands[k][i] = (float)random_between(f->low, f->high);
    evaluate(&e);
    for (size_t i = 0; i < e.count; i++) {
      const number exact = f->model(e.operands[0][i], e.operands[1][i], 0, type);
      CHECK_MESSAGE(fabsl(e.results[0][i] - exact) <= f->absolute + f->relative * fabsl(exact), "%s, not %.9Lg",
                    describe(&e, 0, i), exact);
    }
    release_evaluation(&e);
  }
}

TEST_AT_BOTH_LEVELS(approximate_maths) { check_approximations(); }
TEST_ON_SIMULATOR(approximate_maths) { check_approximations(); }
