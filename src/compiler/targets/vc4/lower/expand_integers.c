// Divisions and intrinsics, at any width.
#include <string.h>

#include "src/compiler/targets/vc4/lower/expand.h"

enum { SHORT_DIVIDEND_BITS = 17 };

typedef struct operation {
  pcl_job *job;
  LLVMBuilderRef b;
  LLVMValueRef inst, x, y;
  LLVMTypeRef type;  // of x
  unsigned bits;
  bool is_signed;
} operation;

static LLVMValueRef constant(const operation *o, int64_t value) { return pcl_integer(o->type, value); }

static LLVMValueRef build_sign(pcl_job *job, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMBuildAShr(job->builder, value, pcl_integer(type, LLVMGetIntTypeWidth(type) - 1), "");
}

LLVMValueRef pcl_qpu_build_with_sign(pcl_job *job, LLVMValueRef value, LLVMValueRef sign) {
  sign = build_sign(job, sign);
  return LLVMBuildSub(job->builder, LLVMBuildXor(job->builder, value, sign, ""), sign, "");
}

LLVMValueRef pcl_qpu_build_extreme(pcl_job *job, LLVMTypeRef type, bool is_signed, bool is_highest) {
  LLVMValueRef highest = LLVMBuildLShr(job->builder, LLVMConstAllOnes(type), pcl_integer(type, is_signed), "");
  return is_highest ? highest : LLVMBuildNot(job->builder, highest, "");
}

static LLVMValueRef divide_unsigned(const operation *o, bool gives_quotient) {
  pcl_job *job = o->job;
  if (o->bits > 64) pcl_job_fail(job, "the VideoCore IV cannot divide integers of %u bits", o->bits);
  const uint64_t divisor = LLVMIsAConstantInt(o->y) ? LLVMConstIntGetZExtValue(o->y) : 0;
  if (divisor && pcl_has_one_bit_at_most(divisor)) {
    return gives_quotient ? LLVMBuildLShr(o->b, o->x, constant(o, __builtin_ctzll(divisor)), "")
                          : LLVMBuildAnd(o->b, o->x, constant(o, (int64_t)(divisor - 1)), "");
  }
  const unsigned dividend_bits = pcl_qpu_active_bits(o->x);
  const bool is_long = pcl_max(dividend_bits, pcl_qpu_active_bits(o->y)) > PCL_QPU_WORD_BITS;
  LLVMTypeRef type = LLVMIntTypeInContext(job->context, is_long ? 64 : PCL_QPU_WORD_BITS);
  LLVMValueRef x = LLVMBuildIntCast2(o->b, o->x, type, false, ""), y = LLVMBuildIntCast2(o->b, o->y, type, false, "");
  LLVMValueRef result = NULL;
  if (is_long || dividend_bits > SHORT_DIVIDEND_BITS) {
    result =
        PCL_QPU_ROUTINE(job, is_long ? "divide_longs" : "divide_words", type, x, y, pcl_qpu_truth(job, gives_quotient));
  } else {
    result = PCL_QPU_ROUTINE(job, "divide_short", type, x, y);
    result = LLVMBuildAnd(o->b, result, pcl_i32(job, (1 << SHORT_DIVIDEND_BITS) - 1), "");
    if (!gives_quotient) result = LLVMBuildSub(o->b, x, LLVMBuildMul(o->b, result, y, ""), "");
  }
  return LLVMBuildIntCast2(o->b, result, o->type, false, "");
}

static LLVMValueRef divide(operation o) {
  const LLVMOpcode op = pcl_opcode(o.inst);
  if (op == LLVMUDiv || op == LLVMURem) return divide_unsigned(&o, op == LLVMUDiv);
  LLVMValueRef sign = op == LLVMSDiv ? LLVMBuildXor(o.b, o.x, o.y, "") : o.x;
  o.x = pcl_qpu_build_with_sign(o.job, o.x, o.x);
  o.y = pcl_qpu_build_with_sign(o.job, o.y, o.y);
  return pcl_qpu_build_with_sign(o.job, divide_unsigned(&o, op == LLVMSDiv), sign);
}

static LLVMValueRef is_less(const operation *o, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildICmp(o->b, o->is_signed ? LLVMIntSLT : LLVMIntULT, a, b, "");
}

// The hardware has those of signed words.
static LLVMValueRef extreme(const operation *o) {
  const bool is_minimum = strstr(pcl_callee_name(o->inst), "min");
  if (o->bits == PCL_QPU_WORD_BITS && o->is_signed) return NULL;
  LLVMTypeRef word = pcl_qpu_word_type(o->job);
  if (o->bits < PCL_QPU_WORD_BITS ||
      pcl_max(pcl_qpu_active_bits(o->x), pcl_qpu_active_bits(o->y)) < PCL_QPU_WORD_BITS) {
    LLVMValueRef result = pcl_build_binary_intrinsic(o->job, is_minimum ? "llvm.smin" : "llvm.smax",
                                                     LLVMBuildIntCast2(o->b, o->x, word, o->is_signed, ""),
                                                     LLVMBuildIntCast2(o->b, o->y, word, o->is_signed, ""));
    return LLVMBuildIntCast2(o->b, result, o->type, false, "");
  }
  return LLVMBuildSelect(o->b, is_less(o, o->x, o->y), is_minimum ? o->x : o->y, is_minimum ? o->y : o->x, "");
}

static LLVMValueRef magnitude(const operation *o) {
  if (o->bits != PCL_QPU_WORD_BITS) return pcl_qpu_build_with_sign(o->job, o->x, o->x);
  return pcl_build_binary_intrinsic(o->job, "llvm.smax", o->x, LLVMBuildNeg(o->b, o->x, ""));
}

static LLVMValueRef compare_three_ways(const operation *o) {
  LLVMTypeRef type = LLVMTypeOf(o->inst);
  return LLVMBuildSelect(o->b, is_less(o, o->x, o->y), LLVMConstAllOnes(type),
                         LLVMBuildZExt(o->b, is_less(o, o->y, o->x), type, ""), "");
}

static LLVMValueRef build_overflowing(const operation *o, LLVMValueRef *out_overflows) {
  const char *name = pcl_callee_name(o->inst);
  if (strstr(name, "mul.")) {
    LLVMTypeRef wide = LLVMIntTypeInContext(o->job->context, 2 * o->bits);
    LLVMValueRef exact = LLVMBuildMul(o->b, LLVMBuildIntCast2(o->b, o->x, wide, o->is_signed, ""),
                                      LLVMBuildIntCast2(o->b, o->y, wide, o->is_signed, ""), "");
    LLVMValueRef product = LLVMBuildTrunc(o->b, exact, o->type, "");
    *out_overflows =
        LLVMBuildICmp(o->b, LLVMIntNE, exact, LLVMBuildIntCast2(o->b, product, wide, o->is_signed, ""), "");
    return product;
  }
  const bool adds = strstr(name, "add.");
  LLVMValueRef result = LLVMBuildBinOp(o->b, adds ? LLVMAdd : LLVMSub, o->x, o->y, "");
  LLVMValueRef sum = adds ? result : o->x, addend = adds ? o->x : result;
  LLVMValueRef sign_changes =
      LLVMBuildAnd(o->b, LLVMBuildXor(o->b, sum, addend, ""), LLVMBuildXor(o->b, sum, o->y, ""), "");
  *out_overflows = o->is_signed ? pcl_qpu_build_comparison(o->job, LLVMIntSLT, sign_changes, 0) : is_less(o, sum, o->y);
  return result;
}

static LLVMValueRef with_overflow(const operation *o) {
  LLVMValueRef overflows = NULL;
  LLVMValueRef pair =
      LLVMBuildInsertValue(o->b, LLVMConstNull(LLVMTypeOf(o->inst)), build_overflowing(o, &overflows), 0, "");
  return LLVMBuildInsertValue(o->b, pair, overflows, 1, "");
}

static LLVMValueRef saturate(const operation *o) {
  LLVMValueRef overflows = NULL;
  LLVMValueRef result = build_overflowing(o, &overflows);
  LLVMValueRef limit = pcl_qpu_build_extreme(o->job, o->type, o->is_signed, !pcl_calls(o->inst, "llvm.usub.sat"));
  if (o->is_signed) limit = LLVMBuildXor(o->b, limit, build_sign(o->job, o->x), "");
  return LLVMBuildSelect(o->b, overflows, limit, result, "");
}

static LLVMValueRef funnel_shift(const operation *o) {
  LLVMBuilderRef b = o->b;
  const bool goes_left = pcl_calls(o->inst, "llvm.fshl");
  LLVMValueRef distance = LLVMGetOperand(o->inst, 2);
  if (o->x == o->y && o->bits == PCL_QPU_WORD_BITS)
    return PCL_QPU_PRIMITIVE(o->job, PCL_QPU_ROR, o->x, goes_left ? LLVMBuildNeg(b, distance, "") : distance);
  distance = LLVMBuildURem(b, distance, constant(o, o->bits), "");
  LLVMValueRef rest = LLVMBuildSub(b, constant(o, o->bits - 1), distance, "");
  LLVMValueRef high = LLVMBuildShl(b, o->x, goes_left ? distance : rest, "");
  LLVMValueRef low = LLVMBuildLShr(b, o->y, goes_left ? rest : distance, "");
  return goes_left ? LLVMBuildOr(b, high, LLVMBuildLShr(b, low, constant(o, 1), ""), "")
                   : LLVMBuildOr(b, LLVMBuildShl(b, high, constant(o, 1), ""), low, "");
}

static LLVMValueRef count_leading_zeros(const operation *o, LLVMValueRef x) {
  pcl_job *job = o->job;
  LLVMValueRef count = NULL;
  for (unsigned low = 0; low < o->bits; low += PCL_QPU_WORD_BITS) {
    LLVMValueRef word = pcl_qpu_build_word_at(job, x, low / 8);
    LLVMValueRef own = LLVMBuildAdd(o->b, PCL_QPU_PRIMITIVE(job, PCL_QPU_CLZ, word),
                                    pcl_i32(job, (int64_t)o->bits - low - PCL_QPU_WORD_BITS), "");
    count = count ? LLVMBuildSelect(o->b, LLVMBuildIsNull(o->b, word, ""), count, own, "") : own;
  }
  return LLVMBuildIntCast2(o->b, count, o->type, false, "");
}

static LLVMValueRef leading_zeros(const operation *o) { return count_leading_zeros(o, o->x); }

static LLVMValueRef trailing_zeros(const operation *o) {
  LLVMValueRef below =
      LLVMBuildAnd(o->b, LLVMBuildAdd(o->b, o->x, constant(o, -1), ""), LLVMBuildNot(o->b, o->x, ""), "");
  return LLVMBuildSub(o->b, constant(o, o->bits), count_leading_zeros(o, below), "");
}

// Joins each run of `width` bits with its neighbour, by adding them or by swapping them.
static LLVMValueRef join_runs(const operation *o, LLVMValueRef word, unsigned width, bool swaps) {
  LLVMBuilderRef b = o->b;
  LLVMValueRef mask = pcl_i32(o->job, UINT32_MAX / ((1U << width) + 1)), shift = pcl_i32(o->job, width);
  LLVMValueRef low = LLVMBuildAnd(b, word, mask, "");
  return LLVMBuildAdd(b, swaps ? LLVMBuildShl(b, low, shift, "") : low,
                      LLVMBuildAnd(b, LLVMBuildLShr(b, word, shift, ""), mask, ""), "");
}

static LLVMValueRef count_ones(const operation *o) {
  LLVMValueRef count = pcl_i32(o->job, 0);
  for (unsigned low = 0; low < o->bits; low += PCL_QPU_WORD_BITS) {
    LLVMValueRef word = pcl_qpu_build_word_at(o->job, o->x, low / 8);
    for (unsigned width = 1; width < pcl_min(o->bits, PCL_QPU_WORD_BITS); width *= 2)
      word = join_runs(o, word, width, false);
    count = LLVMBuildAdd(o->b, count, word, "");
  }
  return LLVMBuildIntCast2(o->b, count, o->type, false, "");
}

static LLVMValueRef reverse(const operation *o) {
  const unsigned padded = (unsigned)pcl_round_up(o->bits, PCL_QPU_WORD_BITS);
  LLVMValueRef result = LLVMConstNull(LLVMIntTypeInContext(o->job->context, padded));
  for (unsigned low = 0; low < padded; low += PCL_QPU_WORD_BITS) {
    LLVMValueRef word = pcl_qpu_build_word_at(o->job, o->x, low / 8);
    for (unsigned width = pcl_calls(o->inst, "llvm.bswap") ? 8 : 1; width < 16; width *= 2)
      word = join_runs(o, word, width, true);
    word = PCL_QPU_PRIMITIVE(o->job, PCL_QPU_ROR, word, pcl_i32(o->job, 16));
    result = pcl_qpu_build_with_word(o->job, result, word, (padded - PCL_QPU_WORD_BITS - low) / 8);
  }
  return LLVMBuildTrunc(o->b, LLVMBuildLShr(o->b, result, pcl_integer(LLVMTypeOf(result), padded - o->bits), ""),
                        o->type, "");
}

static const struct {
  const char *name;
  LLVMValueRef (*build)(const operation *o);
} intrinsics[] = {
    {"llvm.smin", extreme},
    {"llvm.smax", extreme},
    {"llvm.umin", extreme},
    {"llvm.umax", extreme},
    {"llvm.abs", magnitude},
    {"llvm.scmp", compare_three_ways},
    {"llvm.ucmp", compare_three_ways},
    {"llvm.sadd.sat", saturate},
    {"llvm.uadd.sat", saturate},
    {"llvm.ssub.sat", saturate},
    {"llvm.usub.sat", saturate},
    {"llvm.sadd.with.overflow", with_overflow},
    {"llvm.uadd.with.overflow", with_overflow},
    {"llvm.ssub.with.overflow", with_overflow},
    {"llvm.usub.with.overflow", with_overflow},
    {"llvm.smul.with.overflow", with_overflow},
    {"llvm.umul.with.overflow", with_overflow},
    {"llvm.fshl", funnel_shift},
    {"llvm.fshr", funnel_shift},
    {"llvm.ctlz", leading_zeros},
    {"llvm.cttz", trailing_zeros},
    {"llvm.ctpop", count_ones},
    {"llvm.bswap", reverse},
    {"llvm.bitreverse", reverse},
};

LLVMValueRef pcl_qpu_expand_integers(pcl_job *job, LLVMValueRef inst) {
  if (!pcl_is_division(inst) && !LLVMIsAIntrinsicInst(inst)) return NULL;
  operation o = {.job = job, .b = job->builder, .inst = inst, .x = LLVMGetOperand(inst, 0)};
  o.type = LLVMTypeOf(o.x);
  if (!pcl_is_integer(o.type)) return NULL;
  o.y = LLVMGetOperand(inst, 1);
  o.bits = LLVMGetIntTypeWidth(o.type);
  if (pcl_is_division(inst)) return divide(o);
  for (size_t i = 0; i < PCL_COUNT_OF(intrinsics); i++) {
    o.is_signed = intrinsics[i].name[strlen("llvm.")] == 's';
    if (pcl_calls(inst, intrinsics[i].name)) return intrinsics[i].build(&o);
  }
  return NULL;
}
