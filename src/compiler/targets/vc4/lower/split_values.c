#include "src/compiler/targets/vc4/lower/split_values.h"

#include "src/compiler/support/flow.h"
#include "src/compiler/targets/vc4/lower/multiword.h"

typedef struct splitter {
  pcl_job *job;
  LLVMBuilderRef b;
  pcl_map words;  // of the instructions whose type must go
} splitter;

static bool is_truth(LLVMTypeRef type) { return pcl_is_integer(type) && LLVMGetIntTypeWidth(type) == 1; }

static bool may_stay(LLVMTypeRef type) {
  if (pcl_is_integer(type)) return is_truth(type) || LLVMGetIntTypeWidth(type) == PCL_QPU_WORD_BITS;
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind != LLVMStructTypeKind && kind != LLVMHalfTypeKind && kind != LLVMDoubleTypeKind;
}

// Each field of a struct starts a word.
static unsigned bits_before(LLVMTypeRef type, unsigned field) {
  uint64_t bits = 0;
  for (unsigned i = 0; i < field; i++)
    bits += pcl_round_up(pcl_qpu_bits_of(LLVMStructGetTypeAtIndex(type, i)), PCL_QPU_WORD_BITS);
  return (unsigned)bits;
}

static pcl_multiword new_words(const splitter *s, LLVMTypeRef type) {
  return pcl_new_multiword(
      s->job, pcl_is_struct(type) ? bits_before(type, LLVMCountStructElementTypes(type)) : pcl_qpu_bits_of(type));
}

static LLVMValueRef *words_of_field(pcl_multiword whole, LLVMTypeRef type, unsigned field) {
  return whole.words + (bits_before(type, field) / PCL_QPU_WORD_BITS);
}

static void copy_words(LLVMValueRef *to, const LLVMValueRef *from, unsigned count) {
  for (unsigned i = 0; i < count; i++) to[i] = from[i];
}

static pcl_multiword words_of(const splitter *s, LLVMValueRef value) {
  const pcl_multiword *known = pcl_map_get(&s->words, value);
  if (known) return *known;
  LLVMTypeRef type = LLVMTypeOf(value);
  if (LLVMIsUndef(value)) value = LLVMConstNull(type);
  const pcl_multiword result = new_words(s, type);
  for (unsigned i = 0; !pcl_is_struct(type) && i < result.count; i++)
    result.words[i] = pcl_qpu_build_word_at(s->job, value, i * PCL_QPU_WORD_BYTES);
  for (unsigned i = 0; pcl_is_struct(type) && i < LLVMCountStructElementTypes(type); i++) {
    const pcl_multiword field = words_of(s, LLVMGetAggregateElement(value, i));
    copy_words(words_of_field(result, type, i), field.words, field.count);
  }
  return result;
}

static pcl_multiword operand_words(const splitter *s, LLVMValueRef inst, unsigned index) {
  return words_of(s, LLVMGetOperand(inst, index));
}

static pcl_multiword split(const splitter *s, LLVMValueRef inst) {
  const LLVMOpcode op = pcl_opcode(inst);
  if (LLVMIsABinaryOperator(inst))
    return pcl_combine_multiwords(s->job, op, operand_words(s, inst, 0), operand_words(s, inst, 1));
  const pcl_multiword result = new_words(s, LLVMTypeOf(inst));
  if (op == LLVMPHI) {
    for (unsigned i = 0; i < result.count; i++) result.words[i] = LLVMBuildPhi(s->b, pcl_qpu_word_type(s->job), "");
    return result;
  }
  if (op == LLVMCall) pcl_job_fail(s->job, "the VideoCore IV lacks the function '%s'", pcl_callee_name(inst));
  const pcl_multiword first = operand_words(s, inst, op == LLVMSelect);
  if (op == LLVMSelect) {
    const pcl_multiword second = operand_words(s, inst, 2);
    for (unsigned i = 0; i < result.count; i++)
      result.words[i] = LLVMBuildSelect(s->b, LLVMGetOperand(inst, 0), first.words[i], second.words[i], "");
  } else if (op == LLVMICmp) {
    result.words[0] = pcl_compare_multiwords(s->job, LLVMGetICmpPredicate(inst), first, operand_words(s, inst, 1));
  } else if (op == LLVMExtractValue) {
    copy_words(result.words, words_of_field(first, LLVMTypeOf(LLVMGetOperand(inst, 0)), *LLVMGetIndices(inst)),
               result.count);
  } else if (op == LLVMInsertValue) {
    const pcl_multiword field = operand_words(s, inst, 1);
    copy_words(result.words, first.words, result.count);
    copy_words(words_of_field(result, LLVMTypeOf(inst), *LLVMGetIndices(inst)), field.words, field.count);
  } else if (op == LLVMSExt && first.bits == 1) {
    for (unsigned i = 0; i < result.count; i++)
      result.words[i] = LLVMBuildSExt(s->b, LLVMGetOperand(inst, 0), pcl_qpu_word_type(s->job), "");
  } else {
    return pcl_resize_multiword(s->job, first, result.bits, op == LLVMSExt);
  }
  return result;
}

static bool needs_splitting(LLVMValueRef inst) {
  const LLVMOpcode op = pcl_opcode(inst);
  if (op == LLVMMul || op == LLVMTrunc || op == LLVMFreeze || !may_stay(LLVMTypeOf(inst))) return true;
  if (op == LLVMCall || op == LLVMPHI || LLVMIsATerminatorInst(inst)) return false;
  LLVMTypeRef operands = LLVMTypeOf(LLVMGetOperand(inst, 0));
  const bool counts_truths =
      op == LLVMICmp || (LLVMIsABinaryOperator(inst) && op != LLVMAnd && op != LLVMOr && op != LLVMXor);
  return !may_stay(operands) || (is_truth(operands) && counts_truths);
}

static LLVMValueRef from_word(const splitter *s, LLVMValueRef word, LLVMTypeRef type) {
  if (!is_truth(type) || is_truth(LLVMTypeOf(word))) return LLVMBuildBitCast(s->b, word, type, "");
  return LLVMBuildIsNotNull(s->b, LLVMBuildAnd(s->b, word, pcl_i32(s->job, 1), ""), "");
}

static void connect_phi(const splitter *s, LLVMValueRef phi) {
  const pcl_multiword own = words_of(s, phi);
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    const pcl_multiword incoming = operand_words(s, phi, i);
    for (unsigned word = 0; word < own.count; word++) LLVMAddIncoming(own.words[word], &incoming.words[word], &from, 1);
  }
}

void pcl_qpu_split_values(pcl_job *job, LLVMValueRef function) {
  splitter s = {.job = job, .b = job->builder};
  const pcl_flow flow = pcl_analyse_flow(job, function);
  pcl_values old = {0};
  PCL_EACH(inst, pcl_instructions_in(job, &flow, 0, flow.count)) {
    // LLVM would make no use of an undefined value that is worth a register full of rubbish.
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
      if (LLVMIsUndef(LLVMGetOperand(inst, i)))
        LLVMSetOperand(inst, i, LLVMConstNull(LLVMTypeOf(LLVMGetOperand(inst, i))));
    }
    if (!needs_splitting(inst)) continue;
    LLVMPositionBuilderBefore(s.b, inst);
    pcl_multiword *words = PCL_NEW(job, pcl_multiword, 1);
    *words = split(&s, inst);
    if (may_stay(LLVMTypeOf(inst))) {
      pcl_replace_instruction(inst, from_word(&s, words->words[0], LLVMTypeOf(inst)));
    } else {
      pcl_map_put(job, &s.words, inst, words);
      pcl_values_add(job, &old, inst);
    }
  }
  PCL_EACH(inst, old) {
    if (LLVMIsAPHINode(inst)) connect_phi(&s, inst);
  }
  PCL_EACH(inst, old) pcl_replace_instruction(inst, LLVMGetPoison(LLVMTypeOf(inst)));
}
