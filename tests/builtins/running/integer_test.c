// The integer builtins against models in 128 bits.
#include "tests/builtins/running/expressions.h"

typedef __int128 wide;
typedef unsigned __int128 unsigned_wide;

typedef struct operands {
  wide a, b, c;
  const number_type *type;
} operands;

static wide low_bits(wide x, int count) { return count > 0 ? x & (((wide)1 << count) - 1) : 0; }

static wide wrap(wide x, int bits, bool is_signed) {
  x = low_bits(x, bits);
  return is_signed && bits > 0 && x >> (bits - 1) ? x - ((wide)1 << bits) : x;
}

static wide smaller(wide a, wide b) { return a < b ? a : b; }
static wide larger(wide a, wide b) { return a > b ? a : b; }
static wide saturate(wide x, const number_type *type) {
  return smaller(larger(x, (wide)lowest_of(type)), (wide)highest_of(type));
}

static wide high_product(operands o) {
  return o.type->is_signed ? o.a * o.b >> o.type->bits : (wide)((unsigned_wide)o.a * o.b >> o.type->bits);
}

static wide saturated_multiply_add(operands o) {
  return !o.type->is_signed && high_product(o) ? (wide)highest_of(o.type) : saturate(o.a * o.b + o.c, o.type);
}

static wide reverse(wide x, int bits) {
  wide result = 0;
  for (int i = 0; i < bits; i++) result = result << 1 | (x >> i & 1);
  return result;
}

static int trailing_zeros(wide x, int bits) {
  int count = 0;
  while (count < bits && !(x >> count & 1)) count++;
  return count;
}

static wide rotate(wide x, wide count, int bits) {
  const unsigned_wide shifted = (unsigned_wide)low_bits(x, bits) << (count & (bits - 1));
  return (wide)(shifted | shifted >> bits);
}

// Each model is wrapped to the type, and sees a, b, c, bits and o.
// clang-format off
#define FUNCTIONS(X) \
  X("SAME_BITS(abs(a))", a < 0 ? -a : a) \
  X("SAME_BITS(abs_diff(a, b))", larger(a, b) - smaller(a, b)) \
  X("add_sat(a, b)", saturate(a + b, o.type)) \
  X("sub_sat(a, b)", saturate(a - b, o.type)) \
  X("hadd(a, b)", (a + b) >> 1) \
  X("rhadd(a, b)", (a + b + 1) >> 1) \
  X("min(a, b)", smaller(a, b)) \
  X("max(a, b)", larger(a, b)) \
  X("clamp(a, min(b, c), max(b, c))", smaller(larger(a, smaller(b, c)), larger(b, c))) \
  X("clamp(a, (ELEMENT)3, (ELEMENT)100)", smaller(larger(a, 3), 100)) \
  X("clz(a)", trailing_zeros(reverse(a, bits), bits)) \
  X("ctz(a)", trailing_zeros(a, bits)) \
  X("popcount(a)", __builtin_popcountll((uint64_t)low_bits(a, bits))) \
  X("mul_hi(a, b)", high_product(o)) \
  X("mad_hi(a, b, c)", high_product(o) + c) \
  X("mad_sat(a, b, c)", saturated_multiply_add(o)) \
  X("rotate(a, b)", rotate(a, b, bits)) \
  X("bitselect(a, b, c)", (a & ~c) | (b & c)) \
  X("bit_reverse(a)", reverse(a, bits)) \
  X("bitfield_insert(a, b, 2, 5)", (a & ~0x7C) | (b * 4 & 0x7C))  \
  X("bitfield_insert(a, b, 0, 8 * sizeof(ELEMENT))", b) \
  X("SAME_BITS(bitfield_extract_signed(a, 3, 4))", wrap(a >> 3, 4, true)) \
  X("SAME_BITS(bitfield_extract_signed(a, 8 * sizeof(ELEMENT), 0))", 0) \
  X("SAME_BITS(bitfield_extract_unsigned(a, 3, 8 * sizeof(ELEMENT) - 3))", low_bits(a >> 3, bits - 3))
// clang-format on

#define EXPRESSION(expression, model) expression,
#define MODEL(expression, model) model,

static void check_integer_type(const number_type *type, int width) {
  evaluation e = {{type, type, type}, type, {FUNCTIONS(EXPRESSION)}, .width = width};
  e.options = format_text("-cl-std=CL3.0 -DELEMENT=%s -DSAME_BITS(x)=__builtin_astype(x,R)", type->name);
  // The simulator lacks the extension that the last functions belong to.
  for (size_t k = 0; is_on_simulator() && e.expressions[k]; k++)
    if (strstr(e.expressions[k], "bit_reverse") || strstr(e.expressions[k], "bitfield_")) e.expressions[k] = NULL;
  choose_operands(&e, 5000);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++) {
    const wide a = (wide)e.operands[0][i], b = (wide)e.operands[1][i], c = (wide)e.operands[2][i];
    const operands o = {a, b, c, type};
    const int bits = type->bits;
    const wide models[] = {FUNCTIONS(MODEL)};
    for (size_t k = 0; k < COUNT(models) && e.expressions[k]; k++) {
      const number expected = (number)wrap(models[k], bits, type->is_signed);
      CHECK_MESSAGE(e.results[k][i] == expected, "%s, not %.0Lf", describe(&e, k, i), expected);
    }
  }
  release_evaluation(&e);
}

TEST_AT_BOTH_LEVELS(integer_functions) {
  for (int type = CHAR; type <= ULONG; type++) check_integer_type(&types[type], 1);
}

TEST_ON_SIMULATOR(integer_functions) {
  for (int type = CHAR; type <= ULONG; type++) check_integer_type(&types[type], 1);
}

TEST(integer_vector_functions) {
  for (int type = CHAR; type <= ULONG; type++) check_integer_type(&types[type], type == UINT ? 16 : 2 + type % 3);
}

TEST(upsample_joins_two_halves) {
  for (int type = CHAR; type <= UINT; type++) {
    evaluation e = {{&types[type], &types[type | 1]}, &types[type + 2], {"upsample(a, b)"}, .width = next_width()};
    choose_operands(&e, 500);
    evaluate(&e);
    for (size_t i = 0; i < e.count; i++)
      CHECK_MESSAGE(e.results[0][i] == ldexpl(e.operands[0][i], types[type].bits) + e.operands[1][i], "%s",
                    describe(&e, 0, i));
    release_evaluation(&e);
  }
}

TEST(mad24_multiplies_short_operands) {
  evaluation e = {{&types[SHORT], &types[SHORT], &types[SHORT]},
                  &types[INT],
                  {"mad24((int)a, (int)b, (int)c) - mul24((int)a, 1000)"},
                  .width = 1};
  choose_operands(&e, 500);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++)
    CHECK_MESSAGE(e.results[0][i] == e.operands[0][i] * (e.operands[1][i] - 1000) + e.operands[2][i], "%s",
                  describe(&e, 0, i));
  release_evaluation(&e);
}

static wide packed_dot(wide a, bool a_is_signed, wide b, bool b_is_signed) {
  wide sum = 0;
  for (int shift = 0; shift < 32; shift += 8)
    sum += wrap(a >> shift, 8, a_is_signed) * wrap(b >> shift, 8, b_is_signed);
  return sum;
}

TEST(integer_dot_products) {
  evaluation e = {{&types[UINT], &types[UINT], &types[INT]},
                  &types[LONG],
                  {"dot(as_uchar4(a), as_uchar4(b))", "dot_4x8packed_ss_int(a, b)", "dot_4x8packed_us_int(a, b)",
                   "dot_acc_sat_4x8packed_su_int(a, b, c)"},
                  .options = "-cl-std=CL3.0",
                  .width = 1};
  choose_operands(&e, 3000);
  evaluate(&e);
  for (size_t i = 0; i < e.count; i++) {
    const wide a = (wide)e.operands[0][i], b = (wide)e.operands[1][i], c = (wide)e.operands[2][i];
    const wide models[] = {packed_dot(a, false, b, false), packed_dot(a, true, b, true), packed_dot(a, false, b, true),
                           saturate(packed_dot(a, true, b, false) + c, &types[INT])};
    for (size_t k = 0; k < COUNT(models); k++)
      CHECK_MESSAGE(e.results[k][i] == (number)models[k], "%s", describe(&e, k, i));
  }
  release_evaluation(&e);
}
