#include "src/compiler/targets/cpu/halves.h"

#include "src/compiler/targets/cpu/expand_reals.h"
#include "src/compiler/vectorize/shuffles.h"

enum {
  HALF_SIGN = 0x8000,
  HALF_INFINITY = 0x7C00,
  HALF_NAN = 0x7E00,
  HALF_SMALLEST_NORMAL = 0x0400,
  EXTRA_FRACTION_BITS = 13,
  EXTRA_BIAS = (127 - 15) << 23,
  FLOAT_INFINITY = 0x7F800000,
  FLOAT_ONE_HALF = 0x3F000000,
};

static LLVMValueRef with(pcl_job *job, LLVMOpcode op, LLVMValueRef words, int64_t constant) {
  return LLVMBuildBinOp(job->builder, op, words, pcl_integer(LLVMTypeOf(words), constant), "");
}

static LLVMValueRef if_below(pcl_job *job, LLVMValueRef words, int64_t limit, LLVMValueRef then, LLVMValueRef other) {
  LLVMValueRef is_below = LLVMBuildICmp(job->builder, LLVMIntSLT, words, pcl_integer(LLVMTypeOf(words), limit), "");
  return LLVMBuildSelect(job->builder, is_below, then, other, "");
}

static LLVMValueRef bits_of(pcl_job *job, LLVMValueRef value, unsigned width) {
  return LLVMBuildBitCast(job->builder, value, pcl_shaped_like(value, LLVMIntTypeInContext(job->context, width)), "");
}

static int64_t widened(int64_t normal_half) { return (normal_half << EXTRA_FRACTION_BITS) + EXTRA_BIAS; }

static LLVMValueRef build_float(pcl_job *job, LLVMValueRef half, bool keeps_class) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef floats = pcl_shaped_like(half, LLVMFloatTypeInContext(job->context));
  LLVMTypeRef words = pcl_shaped_like(half, LLVMInt32TypeInContext(job->context));
  LLVMValueRef bits = LLVMBuildZExt(b, bits_of(job, half, 16), words, "");
  LLVMValueRef magnitude = with(job, LLVMAnd, bits, HALF_SIGN - 1);
  LLVMValueRef normal = with(job, LLVMAdd, with(job, LLVMShl, magnitude, EXTRA_FRACTION_BITS), EXTRA_BIAS);
  LLVMValueRef tiny = magnitude;
  if (!keeps_class) tiny = LLVMBuildFMul(b, LLVMBuildSIToFP(b, tiny, floats, ""), LLVMConstReal(floats, 0x1p-24), "");
  LLVMValueRef result = if_below(job, magnitude, HALF_INFINITY, normal, with(job, LLVMOr, normal, FLOAT_INFINITY));
  result = if_below(job, magnitude, HALF_SMALLEST_NORMAL, bits_of(job, tiny, 32), result);
  LLVMValueRef sign = with(job, LLVMShl, with(job, LLVMAnd, bits, HALF_SIGN), 16);
  return LLVMBuildBitCast(b, LLVMBuildOr(b, result, sign, ""), floats, "");
}

LLVMValueRef pcl_build_half_to_float(pcl_job *job, LLVMValueRef half) { return build_float(job, half, false); }

LLVMValueRef pcl_build_float_of_same_class(pcl_job *job, LLVMValueRef half) { return build_float(job, half, true); }

LLVMValueRef pcl_build_float_to_half(pcl_job *job, LLVMValueRef single) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef floats = LLVMTypeOf(single);
  LLVMValueRef bits = bits_of(job, single, 32), magnitude = with(job, LLVMAnd, bits, INT32_MAX);
  LLVMTypeRef words = LLVMTypeOf(bits);
  // Just under half a unit is added, and one more where that leaves a tie even.
  LLVMValueRef is_odd = with(job, LLVMAnd, with(job, LLVMLShr, magnitude, EXTRA_FRACTION_BITS), 1);
  LLVMValueRef normal = with(job, LLVMAdd, magnitude, (1 << (EXTRA_FRACTION_BITS - 1)) - 1 - EXTRA_BIAS);
  normal = with(job, LLVMLShr, LLVMBuildAdd(b, normal, is_odd, ""), EXTRA_FRACTION_BITS);
  // A float's last place at 0.5 is that of a denormal half.
  LLVMValueRef tiny = LLVMBuildFAdd(b, LLVMBuildBitCast(b, magnitude, floats, ""), LLVMConstReal(floats, 0.5), "");
  tiny = with(job, LLVMSub, bits_of(job, tiny, 32), FLOAT_ONE_HALF);
  LLVMValueRef result =
      if_below(job, magnitude, FLOAT_INFINITY + 1, pcl_integer(words, HALF_INFINITY), pcl_integer(words, HALF_NAN));
  result = if_below(job, magnitude, widened(HALF_INFINITY), normal, result);
  result = if_below(job, magnitude, widened(HALF_SMALLEST_NORMAL), tiny, result);
  result = LLVMBuildOr(b, result, with(job, LLVMAnd, with(job, LLVMLShr, bits, 16), HALF_SIGN), "");
  result = LLVMBuildTrunc(b, result, pcl_shaped_like(single, LLVMInt16TypeInContext(job->context)), "");
  return LLVMBuildBitCast(b, result, pcl_shaped_like(single, LLVMHalfTypeInContext(job->context)), "");
}

static bool is_half(LLVMValueRef value) { return pcl_is_of(value, LLVMHalfTypeKind); }

static LLVMValueRef build_phi_of_bits(pcl_job *job, LLVMValueRef phi, LLVMTypeRef type) {
  LLVMValueRef bits = LLVMBuildPhi(job->builder, type, "");
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    unsigned first = 0;  // a block that is listed twice must bring one value
    while (LLVMGetIncomingBlock(phi, first) != from) first++;
    LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(from));
    LLVMValueRef value = first < i ? LLVMGetIncomingValue(bits, first) : bits_of(job, LLVMGetIncomingValue(phi, i), 16);
    LLVMAddIncoming(bits, &value, &from, 1);
  }
  return bits;
}

static LLVMValueRef operand_bits(pcl_job *job, LLVMValueRef inst, unsigned index) {
  return bits_of(job, LLVMGetOperand(inst, index), 16);
}

static LLVMValueRef build_shuffle_of_bits(pcl_job *job, LLVMValueRef shuffle) {
  const unsigned count = LLVMGetNumMaskElements(shuffle);
  int *picks = PCL_NEW(job, int, count);
  for (unsigned i = 0; i < count; i++) picks[i] = LLVMGetMaskValue(shuffle, i);
  return pcl_shuffle(job, operand_bits(job, shuffle, 0), operand_bits(job, shuffle, 1), picks, (int)count);
}

// The same instruction on integers, or NULL.
static LLVMValueRef move_bits(pcl_job *job, LLVMValueRef inst) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = pcl_shaped_like(inst, LLVMInt16TypeInContext(job->context));
  switch (pcl_opcode(inst)) {
    case LLVMPHI: return build_phi_of_bits(job, inst, type);
    case LLVMShuffleVector: return build_shuffle_of_bits(job, inst);
    case LLVMFreeze: return LLVMBuildFreeze(b, operand_bits(job, inst, 0), "");
    case LLVMExtractElement: return LLVMBuildExtractElement(b, operand_bits(job, inst, 0), LLVMGetOperand(inst, 1), "");
    case LLVMInsertElement:
      return LLVMBuildInsertElement(b, operand_bits(job, inst, 0), operand_bits(job, inst, 1), LLVMGetOperand(inst, 2),
                                    "");
    case LLVMSelect:
      return LLVMBuildSelect(b, LLVMGetOperand(inst, 0), operand_bits(job, inst, 1), operand_bits(job, inst, 2), "");
    case LLVMLoad: {
      LLVMValueRef load = pcl_build_load(job, type, LLVMGetOperand(inst, 0), LLVMGetAlignment(inst));
      LLVMSetVolatile(load, LLVMGetVolatile(inst));
      LLVMSetOrdering(load, LLVMGetOrdering(inst));
      return load;
    }
    default: return NULL;
  }
}

void pcl_move_halves_as_bits(pcl_job *job, LLVMValueRef function) {
  LLVMBuilderRef b = job->builder;
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(b, inst);
    if (LLVMIsAStoreInst(inst) && is_half(LLVMGetOperand(inst, 0))) LLVMSetOperand(inst, 0, operand_bits(job, inst, 0));
    LLVMValueRef bits = is_half(inst) ? move_bits(job, inst) : NULL;
    if (!bits) continue;
    pcl_position_after(job, inst);
    pcl_replace_instruction(inst, LLVMBuildBitCast(b, bits, LLVMTypeOf(inst), ""));
  }
  // What is left of the halves lies between two casts.
  PCL_EACH(cast, pcl_instructions_of(job, function)) {
    if (!LLVMIsABitCastInst(cast)) continue;
    for (LLVMValueRef from; LLVMIsABitCastInst(from = LLVMGetOperand(cast, 0)) && is_half(from);)
      LLVMSetOperand(cast, 0, LLVMGetOperand(from, 0));
  }
  PCL_EACH(cast, pcl_instructions_of(job, function)) {
    if (LLVMIsABitCastInst(cast) && !LLVMGetFirstUse(cast)) LLVMInstructionEraseFromParent(cast);
  }
}
