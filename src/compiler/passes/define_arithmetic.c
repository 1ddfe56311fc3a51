#include "src/compiler/llvm/instructions.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/target_operations.h"

static bool is_safe_divisor(LLVMValueRef y) {
  int64_t value = 0;
  return pcl_get_constant(y, &value) && value != 0 && value != -1;
}

// The guard looks at the divisor alone, so a divisor that all work-items share stays shared.
LLVMValueRef pcl_build_safe_division(pcl_job *job, LLVMOpcode op, LLVMValueRef x, LLVMValueRef y) {
  LLVMBuilderRef b = job->builder;
  if (is_safe_divisor(y)) return LLVMBuildBinOp(b, op, x, y, "");
  LLVMTypeRef type = LLVMTypeOf(y);
  LLVMValueRef traps = LLVMBuildIsNull(b, y, "");
  LLVMValueRef negates = NULL;
  if (op == LLVMSDiv || op == LLVMSRem) {
    negates = LLVMBuildICmp(b, LLVMIntEQ, y, pcl_integer(type, -1), "");
    traps = LLVMBuildOr(b, traps, negates, "");
  }
  LLVMValueRef result = LLVMBuildBinOp(b, op, x, LLVMBuildSelect(b, traps, pcl_integer(type, 1), y, ""), "");
  return op == LLVMSDiv ? LLVMBuildSelect(b, negates, LLVMBuildNeg(b, x, ""), result, "") : result;
}

static LLVMValueRef build_multiply_add(const pcl_unit *unit, LLVMValueRef call) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef operands[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), LLVMGetOperand(call, 2)};
  LLVMTypeRef type = LLVMTypeOf(call);
  if (unit->target->has_fma && LLVMGetTypeKind(pcl_element_type(type)) != LLVMHalfTypeKind) {
    return pcl_build_intrinsic(unit->job, "llvm.fma", &type, 1, operands, PCL_COUNT_OF(operands));
  }
  return LLVMBuildFAdd(b, LLVMBuildFMul(b, operands[0], operands[1], ""), operands[2], "");
}

// Out of range, LLVM's result is poison, where OpenCL C wants some value of the type.
static LLVMValueRef build_float_to_integer(pcl_job *job, LLVMValueRef cast) {
  LLVMTypeRef type = LLVMTypeOf(cast);
  LLVMTypeRef wide = type;
  LLVMOpcode op = pcl_opcode(cast);
  if (LLVMGetIntTypeWidth(pcl_element_type(type)) < 32) {
    wide = LLVMInt32TypeInContext(job->context);
    if (pcl_is_vector(type)) wide = LLVMVectorType(wide, LLVMGetVectorSize(type));
    op = LLVMFPToSI;
  }
  LLVMValueRef integer = LLVMBuildCast(job->builder, op, LLVMGetOperand(cast, 0), wide, "");
  return LLVMBuildTruncOrBitCast(job->builder, LLVMBuildFreeze(job->builder, integer, ""), type, "");
}

void pcl_define_arithmetic(pcl_unit *unit, LLVMValueRef function) {
  pcl_job *job = unit->job;
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    if (pcl_is_division(inst) && !is_safe_divisor(LLVMGetOperand(inst, 1))) {
      pcl_replace_instruction(
          inst, pcl_build_safe_division(job, pcl_opcode(inst), LLVMGetOperand(inst, 0), LLVMGetOperand(inst, 1)));
    } else if (LLVMIsAFPToSIInst(inst) || LLVMIsAFPToUIInst(inst)) {
      pcl_replace_instruction(inst, build_float_to_integer(job, inst));
    } else if (pcl_calls(inst, "llvm.fmuladd")) {
      pcl_replace_instruction(inst, build_multiply_add(unit, inst));
    } else if (pcl_calls(inst, "__pcl_has_fma")) {
      pcl_replace_instruction(inst, pcl_i32(job, unit->target->has_fma));
    } else if (pcl_calls(inst, "__pcl_flushes_denormals")) {
      pcl_replace_instruction(inst, pcl_i32(job, unit->target->flushes_denormals));
    } else if (pcl_is_target_operation(inst)) {
      pcl_resolve_target_operation(unit, inst);
    } else if (pcl_calls(inst, "llvm.trap") || pcl_calls(inst, "llvm.debugtrap")) {
      LLVMInstructionEraseFromParent(inst);
    } else if (LLVMIsAUnreachableInst(inst)) {
      LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
      LLVMBuildRet(job->builder, LLVMGetTypeKind(result) == LLVMVoidTypeKind ? NULL : LLVMConstNull(result));
      LLVMInstructionEraseFromParent(inst);
    } else if (LLVMCanValueUseFastMathFlags(inst)) {
      pcl_clear_fast_math_flags(inst);
    }
  }
}
