// Builtins that treat vectors as more than their components: relational, geometric and shuffles.
#include <float.h>

#include "tests/builtins/running/expressions.h"

static const number_type *integer_like(const number_type *type, bool is_signed) {
  return &types[2 * __builtin_ctz(type->bits / 8) + !is_signed];
}

static void check_comparisons(const number_type *type, int width) {
  evaluation e = {{type, type},
                  width == 1 ? &types[INT] : integer_like(type, true),
                  {"isequal(a, b)", "isnotequal(a, b)", "isgreater(a, b)", "isgreaterequal(a, b)", "isless(a, b)",
                   "islessequal(a, b)", "islessgreater(a, b)", "isordered(a, b)", "isunordered(a, b)", "isfinite(a)",
                   "isinf(a)", "isnan(a)", "isnormal(a)", "signbit(a)"},
                  .width = width};
  choose_operands(&e, 3200);
  flush_operands(&e);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++) {
    const number a = e.operands[0][i], b = e.operands[1][i];
    const bool is_normal = isfinite(a) && fabsl(a) >= ldexpl(1, 2 - type->max_exponent);
    const bool models[] = {a == b,
                           a != b,
                           isgreater(a, b),
                           isgreaterequal(a, b),
                           isless(a, b),
                           islessequal(a, b),
                           islessgreater(a, b),
                           !isunordered(a, b),
                           isunordered(a, b),
                           isfinite(a),
                           isinf(a),
                           isnan(a),
                           is_normal,
                           signbit(a)};
    for (size_t k = 0; k < COUNT(models); k++)
      CHECK_MESSAGE(e.results[k][i] == (width == 1 ? models[k] : -models[k]), "%s", describe(&e, k, i));
  }
  release_evaluation(&e);
}

TEST(comparisons) {
  for (int type = HALF; type <= DOUBLE; type++)
    for (int width = 1; width <= 3; width += 2) check_comparisons(&types[type], width);
}

TEST_ON_SIMULATOR(comparisons) { check_comparisons(&types[FLOAT], 1); }

TEST(select_tests_a_scalar_for_zero_and_a_vector_for_its_top_bit) {
  for (int round = 0; round < 2 * TYPE_COUNT; round++) {
    const number_type *type = &types[round % TYPE_COUNT], *mask = integer_like(type, round % 2);
    evaluation e = {{type, type, mask}, type, {"select(a, b, c)"}, .width = next_width()};
    choose_operands(&e, 500);
    evaluate(&e);
    for (size_t i = 0; i < e.count; i++) {
      const number c = e.operands[2][i];
      const bool takes_b = e.width == 1 ? c != 0 : c < 0 || c >= ldexpl(1, mask->bits - 1);
      CHECK_MESSAGE(is_same_number(e.results[0][i], e.operands[takes_b][i]), "%s", describe(&e, 0, i));
    }
    release_evaluation(&e);
  }
}

TEST(any_and_all_test_top_bits) {
  for (int round = 0; round < 8; round++) {
    evaluation e = {{&types[2 * (round % 4)]}, &types[INT], {"any(a)", "all(a)"}, .width = next_width()};
    choose_operands(&e, 2000);
    evaluate(&e);
    for (size_t i = 0; i < e.count; i += e.width) {
      int negatives = 0;
      for (int k = 0; k < e.width; k++) negatives += e.operands[0][i + k] < 0;
      CHECK_EQ(e.results[0][i], negatives > 0);
      CHECK_EQ(e.results[1][i], negatives == e.width);
    }
    release_evaluation(&e);
  }
}

TEST(shuffles) {
  for (int index = 0; index < TYPE_COUNT; index++) {
    const number_type *type = &types[index];
    const size_t width = 2 << index % 4;
    evaluation e = {
        {type, type, integer_like(type, false)}, type, {"shuffle(a, c)", "shuffle2(a, b, c)"}, .width = (int)width};
    choose_operands(&e, 500);
    evaluate(&e);
    for (size_t i = 0; i < e.count; i++) {
      const size_t choice = (uint64_t)e.operands[2][i] % (2 * width), source = i - i % width + choice % width;
      CHECK_MESSAGE(is_same_number(e.results[0][i], e.operands[0][source]), "%s", describe(&e, 0, i));
      CHECK_MESSAGE(is_same_number(e.results[1][i], e.operands[choice / width][source]), "%s", describe(&e, 1, i));
    }
    release_evaluation(&e);
  }
}

static number length_model(const number *a, const number *b, int width) {
  number sum = 0;
  for (int k = 0; k < width; k++) sum += powl(a[k] - (b ? b[k] : 0), 2);
  return sqrtl(sum);
}

static number normalize_model(const number *v, int width, int component) {
  number finite[4];
  const bool has_infinity = isinf(length_model(v, NULL, width));
  for (int k = 0; k < width; k++) finite[k] = has_infinity ? copysignl(isinf(v[k]) ? 1 : 0, v[k]) : v[k];
  const number length = length_model(finite, NULL, width);
  return length == 0 ? v[component] : finite[component] / length;
}

static void check_lengths(const number_type *type, int width) {
  evaluation e = {{type, type}, type, {"length(a)", "distance(a, b)", "normalize(a)"}, .width = width};
  choose_operands(&e, 6000);
  // Vectors that are tiny or huge throughout.
  for (size_t i = e.count / 2; i < e.count * 3 / 4; i++) {
    const int exponent =
        (int)(i / 12 * 7 % (2 * type->max_exponent + type->precision)) - type->max_exponent - type->precision;
    e.operands[0][i] = round_to_floating(type, ldexpl(random_between(-2, 2), exponent), rintl);
  }
  flush_operands(&e);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++) {
    const number *a = e.operands[0] + i - i % width, *b = e.operands[1] + i - i % width;
    const number models[] = {length_model(a, NULL, width), length_model(a, b, width),
                             normalize_model(a, width, i % width)};
    const number limits[] = {2.75 + 0.5 * width, 2.5 + 2 * width, 2 + width};
    for (size_t k = 0; k < COUNT(models); k++) {
      // There, arithmetic gives no NaN, and a difference or a scaled component may be flushed.
      if (is_on_simulator() && (isnan(models[k]) || fabsl(e.results[k][i] - models[k]) < 2 * FLT_MIN)) continue;
      CHECK_MESSAGE(ulp_error(type, e.results[k][i], models[k]) <= limits[k], "%s, not %.9Lg", describe(&e, k, i),
                    models[k]);
    }
  }
  release_evaluation(&e);
}

TEST_AT_BOTH_LEVELS(lengths_neither_overflow_nor_underflow) {
  for (int type = HALF; type <= DOUBLE; type++)
    for (int width = 1; width <= 4; width++) check_lengths(&types[type], width);
}

TEST_ON_SIMULATOR(lengths_neither_overflow_nor_underflow) {
  for (int width = 2; width <= 4; width++) check_lengths(&types[FLOAT], width);
}

static void check_moderate_operands(const number_type *type, int width) {
  evaluation e = {{type, type, type},
                  type,
                  {"dot(a, b)", "cross(a, b)", "mix(a, b, fabs(c))", "mad(a, b, c)", "smoothstep((A)-0.5f, (A)0.5f, a)",
                   "clamp(a, min(b, c), max(b, c))"},
                  .width = width};
  if (type == &types[FLOAT]) e.expressions[6] = "fast_normalize(a) * fast_distance(a, b)";
  choose_operands(&e, 1000);
  for (int k = 0; k < MAX_OPERANDS; k++)
    for (size_t i = 0; i < e.count; i++) e.operands[k][i] = round_to_floating(type, random_between(-1, 1), rintl);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++) {
    const size_t n = i % width, next = (n + 1) % 3, last = (n + 2) % 3;
    const number *a = e.operands[0] + i - n, *b = e.operands[1] + i - n, c = e.operands[2][i];
    const number t = fminl(fmaxl(a[n] + 0.5L, 0), 1);
    const number models[] = {a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + (width == 4 ? a[3] * b[3] : 0),
                             n == 3 ? 0 : a[next] * b[last] - a[last] * b[next],
                             a[n] + (b[n] - a[n]) * fabsl(c),
                             a[n] * b[n] + c,
                             t * t * (3 - 2 * t),
                             fminl(fmaxl(a[n], fminl(b[n], c)), fmaxl(b[n], c)),
                             normalize_model(a, width, (int)n) * length_model(a, b, width)};
    for (size_t k = 0; e.expressions[k]; k++)
      CHECK_MESSAGE(fabsl(e.results[k][i] - models[k]) <= ldexpl(12, -type->precision), "%s, not %.9Lg",
                    describe(&e, k, i), models[k]);
  }
  release_evaluation(&e);
}

TEST(products_and_interpolation) {
  for (int type = HALF; type <= DOUBLE; type++)
    for (int width = 3; width <= 4; width++) check_moderate_operands(&types[type], width);
}

TEST_ON_SIMULATOR(products_and_interpolation) { check_moderate_operands(&types[FLOAT], 3); }
