// Conversions between every pair of types, in every rounding mode.
#include "tests/builtins/running/expressions.h"

static const struct {
  const char *suffix;
  number (*to_integer)(number);  // NULL for the default
} modes[] = {{"", NULL}, {"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};

// Returns false where the result is unspecified.
static bool model(const number_type *from, const number_type *to, size_t mode, bool saturates, number x, number *out) {
  number (*to_integer)(number) = modes[mode].to_integer ? modes[mode].to_integer : to->precision ? rintl : truncl;
  if (to->precision) {
    *out = round_to_floating(to, x, to_integer);
    return true;
  }
  const number rounded = to_integer(x) + 0;
  *out = isnan(x) ? 0 : fminl(fmaxl(rounded, lowest_of(to)), highest_of(to));
  if (saturates || *out == rounded) return true;
  if (from->precision) return false;
  uint64_t bits = 0;
  store_number(&types[x < 0 ? LONG : ULONG], &bits, 0, x);
  *out = load_number(to, &bits, 0);
  return true;
}

static void check_conversions(const number_type *from, const number_type *to, int width) {
  evaluation e = {{from}, to, .width = width};
  const size_t count = COUNT(modes) * (to->precision ? 1 : 2);
  for (size_t k = 0; k < count; k++)
    e.expressions[k] = format_text("convert_%s%.0d%s%s(a)", to->name, width == 1 ? 0 : width,
                                   k >= COUNT(modes) ? "_sat" : "", modes[k % COUNT(modes)].suffix);
  choose_operands(&e, 1500);
  flush_operands(&e);
  evaluate(&e);
  for (size_t k = 0; k < count; k++) {
    for (size_t i = 0; i < e.count; i++) {
      number expected = 0;
      if (!model(from, to, k % COUNT(modes), k >= COUNT(modes), e.operands[0][i], &expected)) continue;
      CHECK_MESSAGE(is_same_number(e.results[k][i], expected), "%s, not %.20Lg", describe(&e, k, i), expected);
    }
  }
  release_evaluation(&e);
}

TEST_AT_BOTH_LEVELS(conversions) {
  for (int from = 0; from < TYPE_COUNT; from++)
    for (int to = 0; to < TYPE_COUNT; to++) check_conversions(&types[from], &types[to], 1);
}

TEST_ON_SIMULATOR(conversions) {
  for (int type = CHAR; type <= ULONG; type++) {
    check_conversions(&types[type], &types[FLOAT], 1);
    check_conversions(&types[FLOAT], &types[type], 1);
    check_conversions(&types[type], &types[(type * 3 + 3) % (ULONG + 1)], 1);
  }
}

TEST(vector_conversions) {
  for (int from = 0; from < TYPE_COUNT; from++)
    check_conversions(&types[from], &types[(from * 3 + 1) % TYPE_COUNT], next_width());
}

// Through private memory: stored in each mode, plain and aligned, and loaded back.
static void check_half_storage(const number_type *from, int width) {
  evaluation e = {{from}, &types[FLOAT], .width = width};
  for (size_t k = 0; k < 2 * COUNT(modes); k++) {
    const char *form = format_text("%s_half%.0d", k >= COUNT(modes) && width > 1 ? "a" : "", width == 1 ? 0 : width);
    e.expressions[k] =
        format_text("({ ushort16 memory[2]; vstore%s%s(a, 1, (half *)memory); vload%s(1, (half *)memory); })", form,
                    modes[k % COUNT(modes)].suffix, form);
  }
  choose_operands(&e, 1500);
  flush_operands(&e);
  evaluate(&e);
  for (size_t k = 0; k < 2 * COUNT(modes); k++) {
    for (size_t i = 0; i < e.count; i++) {
      number expected = 0;
      model(from, &types[HALF], k % COUNT(modes), false, e.operands[0][i], &expected);
      CHECK_MESSAGE(is_same_number(e.results[k][i], expected), "%s, not %.20Lg", describe(&e, k, i), expected);
    }
  }
  release_evaluation(&e);
}

TEST_AT_BOTH_LEVELS(half_storage) {
  for (int width = 1; width <= 4; width++) check_half_storage(&types[width % 2 ? FLOAT : DOUBLE], width);
}

TEST_ON_SIMULATOR(half_storage) { check_half_storage(&types[FLOAT], 1); }

TEST(aligned_half_vectors_of_three_take_the_room_of_four) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global half *p) {"
      "  vstorea_half3(vload_half3(1, p), 2, p);"
      "  vstore_half3(vloada_half3(1, p), 4, p);"
      "}",
      NULL);
  _Float16 values[16];
  for (size_t i = 0; i < COUNT(values); i++) values[i] = (_Float16)i;
  set_buffer(kernel, 0, values, sizeof values);
  run_kernel(kernel, (size_t[3]){1}, NULL);
  const int expected[] = {0, 1, 2, 3, 4, 5, 6, 7, 3, 4, 5, 11, 4, 5, 6, 15};
  for (size_t i = 0; i < COUNT(values); i++) CHECK_EQ(values[i], expected[i]);
}
