#include "src/compiler/targets/cpu/expand_arithmetic.h"

#include <string.h>

#include "src/compiler/targets/cpu/expand_reals.h"
#include "src/compiler/targets/cpu/halves.h"

enum { MAX_OPERANDS = 3, MAX_RESULTS = 2 };  // of an intrinsic on floating-point numbers

static LLVMValueRef widen(pcl_job *job, LLVMValueRef value, unsigned lacks) {
  if (!pcl_is_of(value, LLVMHalfTypeKind)) return value;
  if (lacks & PCL_LACKS_FLOAT_TO_HALF) return pcl_build_half_to_float(job, value);
  return LLVMBuildFPExt(job->builder, value, pcl_shaped_like(value, LLVMFloatTypeInContext(job->context)), "");
}

static LLVMValueRef narrow(pcl_job *job, LLVMValueRef value, unsigned lacks) {
  if (pcl_is_of(value, LLVMDoubleTypeKind)) value = pcl_build_odd_float(job, value);
  if (lacks & PCL_LACKS_FLOAT_TO_HALF) return pcl_build_float_to_half(job, value);
  return LLVMBuildFPTrunc(job->builder, value, pcl_shaped_like(value, LLVMHalfTypeInContext(job->context)), "");
}

static LLVMTypeRef with_floats(pcl_job *job, LLVMTypeRef type) {
  if (pcl_is_struct(type)) {
    LLVMTypeRef members[MAX_RESULTS];
    for (unsigned i = 0; i < MAX_RESULTS; i++) members[i] = with_floats(job, LLVMStructGetTypeAtIndex(type, i));
    return LLVMStructTypeInContext(job->context, members, MAX_RESULTS, false);
  }
  if (LLVMGetTypeKind(pcl_element_type(type)) != LLVMHalfTypeKind) return type;
  LLVMTypeRef single = LLVMFloatTypeInContext(job->context);
  return pcl_is_vector(type) ? LLVMVectorType(single, LLVMGetVectorSize(type)) : single;
}

static LLVMValueRef narrow_to(pcl_job *job, LLVMValueRef value, LLVMTypeRef type, unsigned lacks) {
  if (LLVMTypeOf(value) == type) return value;
  if (!pcl_is_struct(type)) return narrow(job, value, lacks);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < MAX_RESULTS; i++) {
    LLVMValueRef member = LLVMBuildExtractValue(job->builder, value, i, "");
    member = narrow_to(job, member, LLVMStructGetTypeAtIndex(type, i), lacks);
    result = LLVMBuildInsertValue(job->builder, result, member, i, "");
  }
  return result;
}

// An intrinsic's name ends with the types that it is for.
static LLVMValueRef call_on_floats(pcl_job *job, LLVMValueRef call, unsigned lacks) {
  if (!LLVMIsAIntrinsicInst(call) || !pcl_is_pure(call)) return NULL;
  char *name = pcl_job_format(job, "%s", pcl_callee_name(call));
  for (char *at; (at = strstr(name, "f16"));) at[1] = '3', at[2] = '2';
  const unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef operands[MAX_OPERANDS];
  LLVMTypeRef types[MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(call, i);
    operands[i] = !i && pcl_calls(call, "llvm.is.fpclass") ? pcl_build_float_of_same_class(job, operand)
                                                           : widen(job, operand, lacks);
    types[i] = LLVMTypeOf(operands[i]);
  }
  LLVMValueRef function =
      pcl_declare_beside(call, name, LLVMFunctionType(with_floats(job, LLVMTypeOf(call)), types, count, false));
  LLVMValueRef result = pcl_build_call(job, function, operands, count);
  LLVMValueRef expanded = pcl_expand_real_call(job, result, lacks);
  if (expanded) LLVMInstructionEraseFromParent(result);
  return expanded ? expanded : result;
}

// What the instruction gives with floats in place of halves, or NULL if it only moves them. A float has over twice the
// precision, so rounding twice does no harm.
static LLVMValueRef compute_on_floats(pcl_job *job, LLVMValueRef inst, unsigned lacks) {
  LLVMBuilderRef b = job->builder;
  const LLVMOpcode op = pcl_opcode(inst);
  LLVMValueRef first = LLVMGetOperand(inst, 0);
  switch (op) {
    case LLVMFPTrunc: return first;
    case LLVMSIToFP:
    case LLVMUIToFP: return LLVMBuildCast(b, op, first, with_floats(job, LLVMTypeOf(inst)), "");
    case LLVMFPExt: return LLVMBuildFPCast(b, widen(job, first, lacks), LLVMTypeOf(inst), "");
    case LLVMFPToSI:
    case LLVMFPToUI: return LLVMBuildCast(b, op, widen(job, first, lacks), LLVMTypeOf(inst), "");
    case LLVMFNeg: return LLVMBuildFNeg(b, widen(job, first, lacks), "");
    case LLVMFCmp:
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFRem: {
      LLVMValueRef x = widen(job, first, lacks), y = widen(job, LLVMGetOperand(inst, 1), lacks);
      return op == LLVMFCmp ? LLVMBuildFCmp(b, LLVMGetFCmpPredicate(inst), x, y, "") : LLVMBuildBinOp(b, op, x, y, "");
    }
    case LLVMCall: return call_on_floats(job, inst, lacks);
    default: return NULL;
  }
}

static LLVMValueRef expand_halves(pcl_job *job, LLVMValueRef inst, unsigned lacks) {
  const bool gives_half = pcl_is_of(inst, LLVMHalfTypeKind);
  if (!LLVMGetNumOperands(inst) || !(gives_half || pcl_is_of(LLVMGetOperand(inst, 0), LLVMHalfTypeKind))) return NULL;
  // Where it can convert halves and lacks nothing for floats, LLVM does the rest as well as we would.
  const bool is_from_double = LLVMIsAFPTruncInst(inst) && pcl_is_of(LLVMGetOperand(inst, 0), LLVMDoubleTypeKind);
  if (lacks == PCL_LACKS_DOUBLE_TO_HALF && !is_from_double) return NULL;
  LLVMValueRef result = compute_on_floats(job, inst, lacks);
  return result ? narrow_to(job, result, LLVMTypeOf(inst), lacks) : NULL;
}

static LLVMValueRef build_update(pcl_job *job, LLVMValueRef atomic, LLVMValueRef old) {
  LLVMValueRef operand = LLVMGetOperand(atomic, 1);
  switch (LLVMGetAtomicRMWBinOp(atomic)) {
    case LLVMAtomicRMWBinOpFAdd: return LLVMBuildFAdd(job->builder, old, operand, "");
    case LLVMAtomicRMWBinOpFSub: return LLVMBuildFSub(job->builder, old, operand, "");
    case LLVMAtomicRMWBinOpFMin: return pcl_build_binary_intrinsic(job, "llvm.minnum", old, operand);
    case LLVMAtomicRMWBinOpFMax: return pcl_build_binary_intrinsic(job, "llvm.maxnum", old, operand);
    case LLVMAtomicRMWBinOpXchg: return operand;
    default: pcl_job_fail(job, "internal: an unknown atomic operation on a half");
  }
}

// The loop that LLVM would make, but early enough for its arithmetic to be expanded.
static void expand_half_atomic(pcl_job *job, LLVMValueRef atomic) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef bits = LLVMInt16TypeInContext(job->context);
  LLVMValueRef address = LLVMGetOperand(atomic, 0);
  LLVMBasicBlockRef done = LLVMGetInstructionParent(atomic);
  pcl_split_before(job, atomic);
  LLVMBasicBlockRef again = LLVMInsertBasicBlockInContext(job->context, done, "");
  LLVMBuildBr(b, again);
  LLVMPositionBuilderAtEnd(b, again);
  LLVMValueRef seen = pcl_build_load(job, bits, address, LLVMGetAlignment(atomic));
  LLVMSetOrdering(seen, LLVMAtomicOrderingMonotonic);
  LLVMValueRef old = LLVMBuildBitCast(b, seen, LLVMTypeOf(atomic), "");
  LLVMValueRef swap =
      LLVMBuildAtomicCmpXchg(b, address, seen, LLVMBuildBitCast(b, build_update(job, atomic, old), bits, ""),
                             LLVMGetOrdering(atomic), LLVMAtomicOrderingMonotonic, false);
  LLVMBuildCondBr(b, LLVMBuildExtractValue(b, swap, 1, ""), done, again);
  pcl_replace_instruction(atomic, old);
}

void pcl_expand_arithmetic(pcl_job *job, LLVMValueRef function, unsigned lacks) {
  if (!lacks) return;
  if (lacks & PCL_LACKS_FLOAT_TO_HALF) {
    PCL_EACH(inst, pcl_instructions_of(job, function)) {
      if (LLVMIsAAtomicRMWInst(inst) && pcl_is_of(inst, LLVMHalfTypeKind)) expand_half_atomic(job, inst);
    }
  }
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    LLVMValueRef expanded = expand_halves(job, inst, lacks);
    if (!expanded) expanded = pcl_expand_real_call(job, inst, lacks);
    if (expanded) pcl_replace_instruction(inst, expanded);
  }
  if (lacks & PCL_LACKS_FLOAT_TO_HALF) pcl_move_halves_as_bits(job, function);
}
