#include "src/compiler/targets/vc4/lower/multiword.h"

enum { BITS = PCL_QPU_WORD_BITS, FACTOR_BITS = 24, HALF = BITS / 2 };

pcl_multiword pcl_new_multiword(pcl_job *job, unsigned bits) {
  const unsigned count = (unsigned)pcl_divide_up(bits, BITS);
  return (pcl_multiword){PCL_NEW(job, LLVMValueRef, count), count, bits};
}

static bool is_zero(LLVMValueRef word) { return pcl_qpu_active_bits(word) == 0; }

static LLVMValueRef shift_by(pcl_job *job, LLVMOpcode op, LLVMValueRef word, unsigned distance) {
  return LLVMBuildBinOp(job->builder, op, word, pcl_i32(job, distance), "");
}

static LLVMValueRef low_bits(pcl_job *job, LLVMValueRef word, unsigned count) {
  return pcl_qpu_active_bits(word) <= count ? word
                                            : LLVMBuildAnd(job->builder, word, pcl_i32(job, (1U << count) - 1), "");
}

static LLVMValueRef sum(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  return is_zero(x) ? y : is_zero(y) ? x : LLVMBuildAdd(job->builder, x, y, "");
}

pcl_multiword pcl_resize_multiword(pcl_job *job, pcl_multiword x, unsigned bits, bool is_signed) {
  pcl_multiword result = pcl_new_multiword(job, bits);
  for (unsigned i = 0; i < x.count && i < result.count; i++) result.words[i] = x.words[i];
  if (bits <= x.bits) return result;
  LLVMValueRef *top = &result.words[x.count - 1];
  const unsigned spare = (x.count * BITS) - x.bits;
  is_signed &= pcl_qpu_active_bits(*top) >= BITS - spare;
  if (spare)
    *top = is_signed ? shift_by(job, LLVMAShr, shift_by(job, LLVMShl, *top, spare), spare)
                     : low_bits(job, *top, BITS - spare);
  for (unsigned i = x.count; i < result.count; i++)
    result.words[i] = is_signed ? shift_by(job, LLVMAShr, *top, BITS - 1) : pcl_i32(job, 0);
  return result;
}

static pcl_multiword fill_last_word(pcl_job *job, pcl_multiword x, bool is_signed) {
  return pcl_resize_multiword(job, x, x.count * BITS, is_signed);
}

// Adds or subtracts in place, from word `first` on.
static void accumulate(pcl_job *job, LLVMOpcode op, pcl_multiword total, unsigned first, const LLVMValueRef *words) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef carries = pcl_qpu_truth(job, false);
  for (unsigned i = first; i < total.count; i++) {
    LLVMValueRef x = total.words[i], y = words[i - first];
    const bool is_trivial = is_zero(y) || (op == LLVMAdd && is_zero(x));
    LLVMValueRef plain = is_trivial ? sum(job, x, y) : LLVMBuildBinOp(b, op, x, y, "");
    LLVMValueRef wraps =
        is_trivial ? pcl_qpu_truth(job, false) : LLVMBuildICmp(b, LLVMIntULT, op == LLVMAdd ? plain : x, y, "");
    total.words[i] = plain;
    if (!LLVMIsNull(carries)) {
      total.words[i] = LLVMBuildSelect(b, carries, LLVMBuildBinOp(b, op, plain, pcl_i32(job, 1), ""), plain, "");
      LLVMValueRef passes_on = LLVMBuildIsNull(b, op == LLVMAdd ? total.words[i] : plain, "");
      wraps = LLVMBuildOr(b, wraps, LLVMBuildAnd(b, carries, passes_on, ""), "");
    }
    carries = wraps;
  }
}

// Of the low 24 bits of each.
static LLVMValueRef mul24(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  if (is_zero(x) || is_zero(y)) return pcl_i32(job, 0);
  if (LLVMIsAConstantInt(x)) x = low_bits(job, x, FACTOR_BITS);
  if (LLVMIsAConstantInt(y)) y = low_bits(job, y, FACTOR_BITS);
  return LLVMIsAConstant(x) && LLVMIsAConstant(y) ? LLVMBuildMul(job->builder, x, y, "")
                                                  : PCL_QPU_PRIMITIVE(job, PCL_QPU_MUL24, x, y);
}

static LLVMValueRef low_product(pcl_job *job, LLVMValueRef x, LLVMValueRef y, unsigned bits) {
  int64_t factor = 0;
  if (pcl_get_constant(y, &factor) && factor > 0 && pcl_has_one_bit_at_most((uint64_t)factor))
    return shift_by(job, LLVMShl, x, (unsigned)__builtin_ctzll((uint64_t)factor));
  if (bits <= FACTOR_BITS) return mul24(job, x, y);
  if (factor < 0 && factor > -(1 << FACTOR_BITS))
    return LLVMBuildNeg(job->builder, low_product(job, x, pcl_i32(job, -factor), bits), "");
  LLVMValueRef high = sum(job, mul24(job, shift_by(job, LLVMLShr, x, FACTOR_BITS), y),
                          mul24(job, x, shift_by(job, LLVMLShr, y, FACTOR_BITS)));
  return sum(job, mul24(job, x, y), shift_by(job, LLVMShl, high, FACTOR_BITS));
}

// From products of halves. No sum here overflows.
static void whole_product(pcl_job *job, LLVMValueRef x, LLVMValueRef y, LLVMValueRef out[2]) {
  LLVMValueRef xs[] = {low_bits(job, x, HALF), shift_by(job, LLVMLShr, x, HALF)};
  LLVMValueRef ys[] = {low_bits(job, y, HALF), shift_by(job, LLVMLShr, y, HALF)};
  LLVMValueRef lowest = mul24(job, xs[0], ys[0]);
  LLVMValueRef first = sum(job, mul24(job, xs[1], ys[0]), shift_by(job, LLVMLShr, lowest, HALF));
  LLVMValueRef second = sum(job, mul24(job, xs[0], ys[1]), low_bits(job, first, HALF));
  out[0] = sum(job, low_bits(job, lowest, HALF), shift_by(job, LLVMShl, second, HALF));
  out[1] = sum(job, sum(job, mul24(job, xs[1], ys[1]), shift_by(job, LLVMLShr, first, HALF)),
               shift_by(job, LLVMLShr, second, HALF));
}

static void multiply(pcl_job *job, pcl_multiword x, pcl_multiword y, pcl_multiword product) {
  for (unsigned i = 0; i < product.count; i++) product.words[i] = pcl_i32(job, 0);
  for (unsigned i = 0; i < x.count; i++) {
    for (unsigned j = 0; i + j < product.count; j++) {
      const pcl_multiword part = pcl_new_multiword(job, product.bits);
      for (unsigned k = 0; k < part.count; k++) part.words[k] = pcl_i32(job, 0);
      if (i + j + 1 < product.count) {
        whole_product(job, x.words[i], y.words[j], part.words);
      } else {
        part.words[0] = low_product(job, x.words[i], y.words[j], product.bits - ((i + j) * BITS));
      }
      accumulate(job, LLVMAdd, product, i + j, part.words);
    }
  }
}

// The word that a shift by that many words brings to `index`.
static LLVMValueRef shifted_word(LLVMOpcode op, pcl_multiword x, unsigned index, unsigned distance, LLVMValueRef fill) {
  const unsigned from = op == LLVMShl ? index - distance : index + distance;
  return from < x.count ? x.words[from] : fill;
}

static pcl_multiword shift(pcl_job *job, LLVMOpcode op, pcl_multiword x, LLVMValueRef distance) {
  LLVMBuilderRef b = job->builder;
  if (op != LLVMShl) x = fill_last_word(job, x, op == LLVMAShr);
  LLVMValueRef fill = op == LLVMAShr ? shift_by(job, op, x.words[x.count - 1], BITS - 1) : pcl_i32(job, 0);
  LLVMValueRef within = x.count > 1 ? LLVMBuildAnd(b, distance, pcl_i32(job, BITS - 1), "") : distance;
  const LLVMOpcode forth = op == LLVMShl ? LLVMShl : LLVMLShr, back = op == LLVMShl ? LLVMLShr : LLVMShl;
  pcl_multiword result = pcl_new_multiword(job, x.bits);
  for (unsigned i = 0; i < x.count; i++) {
    LLVMValueRef next = shifted_word(op, x, i, 1, NULL);
    result.words[i] = LLVMIsNull(within) ? x.words[i] : LLVMBuildBinOp(b, next ? forth : op, x.words[i], within, "");
    if (!next || LLVMIsNull(within)) continue;
    next = LLVMIsAConstant(within) ? LLVMBuildBinOp(b, back, next, LLVMBuildSub(b, pcl_i32(job, BITS), within, ""), "")
                                   : LLVMBuildBinOp(b, back, shift_by(job, back, next, 1),
                                                    LLVMBuildXor(b, within, pcl_i32(job, BITS - 1), ""), "");
    result.words[i] = LLVMBuildOr(b, result.words[i], next, "");
  }
  for (unsigned words = 1; words < x.count; words *= 2) {
    LLVMValueRef moves = LLVMBuildIsNotNull(b, LLVMBuildAnd(b, distance, pcl_i32(job, words * BITS), ""), "");
    if (LLVMIsNull(moves)) continue;
    x = result;
    result = pcl_new_multiword(job, x.bits);
    for (unsigned i = 0; i < x.count; i++) {
      LLVMValueRef moved = shifted_word(op, x, i, words, fill);
      result.words[i] = LLVMIsAConstant(moves) ? moved : LLVMBuildSelect(b, moves, moved, x.words[i], "");
    }
  }
  return result;
}

pcl_multiword pcl_combine_multiwords(pcl_job *job, LLVMOpcode op, pcl_multiword x, pcl_multiword y) {
  if (op == LLVMShl || op == LLVMLShr || op == LLVMAShr)
    return pcl_resize_multiword(job, shift(job, op, x, fill_last_word(job, y, false).words[0]), x.bits, false);
  const pcl_multiword result = pcl_resize_multiword(job, x, x.bits, false);
  if (op == LLVMMul) {
    multiply(job, x, y, result);
  } else if (op == LLVMAdd || op == LLVMSub) {
    accumulate(job, op, result, 0, y.words);
  } else {
    for (unsigned i = 0; i < x.count; i++)
      result.words[i] = LLVMBuildBinOp(job->builder, op, x.words[i], y.words[i], "");
  }
  return result;
}

LLVMValueRef pcl_compare_multiwords(pcl_job *job, LLVMIntPredicate predicate, pcl_multiword x, pcl_multiword y) {
  LLVMBuilderRef b = job->builder;
  const bool is_signed = predicate >= LLVMIntSGT, is_equality = predicate == LLVMIntEQ || predicate == LLVMIntNE;
  x = fill_last_word(job, x, is_signed);
  y = fill_last_word(job, y, is_signed);
  const LLVMIntPredicate as_unsigned = is_signed ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
  const bool tests_sign = (predicate == LLVMIntSLT || predicate == LLVMIntSGE) && x.count == 2 && is_zero(y.words[0]);
  LLVMValueRef result = NULL;
  for (unsigned i = tests_sign; i < x.count; i++) {
    LLVMValueRef own = LLVMBuildICmp(b, i + 1 < x.count ? as_unsigned : predicate, x.words[i], y.words[i], "");
    if (result && is_equality) {
      own = LLVMBuildBinOp(b, predicate == LLVMIntEQ ? LLVMAnd : LLVMOr, result, own, "");
    } else if (result) {
      own = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntEQ, x.words[i], y.words[i], ""), result, own, "");
    }
    result = own;
  }
  return result;
}
