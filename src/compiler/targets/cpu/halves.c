#include "src/compiler/targets/cpu/halves.h"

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

LLVMTypeRef pcl_shaped_like(LLVMValueRef value, LLVMTypeRef element) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return pcl_is_vector(type) ? LLVMVectorType(element, LLVMGetVectorSize(type)) : element;
}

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

// It rounds toward zero, and sets the last bit if anything was lost.
LLVMValueRef pcl_build_odd_float(pcl_job *job, LLVMValueRef whole) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef doubles = LLVMTypeOf(whole), floats = pcl_shaped_like(whole, LLVMFloatTypeInContext(job->context));
  LLVMValueRef nearest = LLVMBuildFPTrunc(b, whole, floats, ""), back = LLVMBuildFPExt(b, nearest, doubles, "");
  LLVMValueRef grew = LLVMBuildFCmp(b, LLVMRealOGT, pcl_build_intrinsic(job, "llvm.fabs", &doubles, 1, &back, 1),
                                    pcl_build_intrinsic(job, "llvm.fabs", &doubles, 1, &whole, 1), "");
  LLVMValueRef bits = bits_of(job, nearest, 32);
  bits = LLVMBuildAdd(b, bits, LLVMBuildSExt(b, grew, LLVMTypeOf(bits), ""), "");
  LLVMValueRef is_inexact = LLVMBuildZExt(b, LLVMBuildFCmp(b, LLVMRealONE, back, whole, ""), LLVMTypeOf(bits), "");
  return LLVMBuildBitCast(b, LLVMBuildOr(b, bits, is_inexact, ""), floats, "");
}

static bool is_half(LLVMValueRef value) {
  return LLVMGetTypeKind(pcl_element_type(LLVMTypeOf(value))) == LLVMHalfTypeKind;
}

static void replace_phi(pcl_job *job, LLVMValueRef phi) {
  LLVMBuilderRef b = job->builder;
  LLVMPositionBuilderBefore(b, phi);
  LLVMValueRef bits = LLVMBuildPhi(b, pcl_shaped_like(phi, LLVMInt16TypeInContext(job->context)), "");
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    unsigned first = 0;  // a block that is listed twice must bring one value
    while (LLVMGetIncomingBlock(phi, first) != from) first++;
    LLVMPositionBuilderBefore(b, LLVMGetBasicBlockTerminator(from));
    LLVMValueRef value = first < i ? LLVMGetIncomingValue(bits, first) : bits_of(job, LLVMGetIncomingValue(phi, i), 16);
    LLVMAddIncoming(bits, &value, &from, 1);
  }
  pcl_position_after(job, phi);
  pcl_replace_instruction(phi, LLVMBuildBitCast(b, bits, LLVMTypeOf(phi), ""));
}

static void replace_freeze(pcl_job *job, LLVMValueRef freeze) {
  LLVMPositionBuilderBefore(job->builder, freeze);
  LLVMValueRef bits = LLVMBuildFreeze(job->builder, bits_of(job, LLVMGetOperand(freeze, 0), 16), "");
  pcl_replace_instruction(freeze, LLVMBuildBitCast(job->builder, bits, LLVMTypeOf(freeze), ""));
}

static void use_bits_in_other_blocks(pcl_job *job, LLVMValueRef half) {
  LLVMValueRef bits = NULL;
  PCL_EACH(user, pcl_users_of(job, half)) {
    if (LLVMGetInstructionParent(user) == LLVMGetInstructionParent(half)) continue;
    pcl_position_after(job, half);
    if (!bits) bits = bits_of(job, half, 16);
    LLVMPositionBuilderBefore(job->builder, user);
    LLVMValueRef again = LLVMBuildBitCast(job->builder, bits, LLVMTypeOf(half), "");
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
      if (LLVMGetOperand(user, i) == half) LLVMSetOperand(user, i, again);
  }
}

void pcl_carry_halves_as_bits(pcl_job *job, LLVMValueRef function) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    if (LLVMIsAPHINode(inst) && is_half(inst))
      replace_phi(job, inst);
    else if (LLVMIsAFreezeInst(inst) && is_half(inst))
      replace_freeze(job, inst);
  }
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    if (is_half(inst)) use_bits_in_other_blocks(job, inst);
  }
}
