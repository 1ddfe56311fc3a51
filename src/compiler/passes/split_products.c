// LLVM makes mul_hi of longs one 128-bit product, which suits scalar code alone. Vector units multiply 32-bit halves.
#include "src/compiler/passes/passes.h"

static LLVMValueRef narrow_factor(pcl_job *job, LLVMValueRef factor) {
  if (LLVMIsAConstantInt(factor)) {
    LLVMValueRef low = LLVMBuildTrunc(job->builder, factor, LLVMInt64TypeInContext(job->context), "");
    return LLVMBuildZExt(job->builder, low, LLVMTypeOf(factor), "") == factor ? low : NULL;
  }
  LLVMValueRef inner = LLVMIsAZExtInst(factor) ? LLVMGetOperand(factor, 0) : NULL;
  return inner && LLVMTypeOf(inner) == LLVMInt64TypeInContext(job->context) ? inner : NULL;
}

static LLVMValueRef low_half(pcl_job *job, LLVMValueRef x) {
  return LLVMBuildAnd(job->builder, x, pcl_i64(job, UINT32_MAX), "");
}

static LLVMValueRef high_half(pcl_job *job, LLVMValueRef x) {
  return LLVMBuildLShr(job->builder, x, pcl_i64(job, 32), "");
}

static LLVMValueRef multiply_add(pcl_job *job, LLVMValueRef x, LLVMValueRef y, LLVMValueRef addend) {
  return LLVMBuildAdd(job->builder, LLVMBuildMul(job->builder, x, y, ""), addend, "");
}

static LLVMValueRef build_high_product(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  LLVMValueRef lowest = LLVMBuildMul(job->builder, low_half(job, x), low_half(job, y), "");
  LLVMValueRef first = multiply_add(job, high_half(job, x), low_half(job, y), high_half(job, lowest));
  LLVMValueRef second = multiply_add(job, low_half(job, x), high_half(job, y), low_half(job, first));
  return multiply_add(job, high_half(job, x), high_half(job, y),
                      LLVMBuildAdd(job->builder, high_half(job, first), high_half(job, second), ""));
}

void pcl_split_products(pcl_unit *unit) {
  pcl_job *job = unit->job;
  PCL_EACH(shift, pcl_instructions_of(job, unit->function)) {
    if (pcl_opcode(shift) != LLVMLShr ||
        LLVMGetOperand(shift, 1) != pcl_integer(LLVMInt128TypeInContext(job->context), 64))
      continue;
    LLVMValueRef product = LLVMGetOperand(shift, 0);
    if (LLVMGetInstructionOpcode(product) != LLVMMul) continue;
    LLVMPositionBuilderBefore(job->builder, shift);
    LLVMValueRef factors[2];
    for (unsigned i = 0; i < 2; i++) factors[i] = narrow_factor(job, LLVMGetOperand(product, i));
    if (!factors[0] || !factors[1]) continue;
    pcl_replace_instruction(
        shift, LLVMBuildZExt(job->builder, build_high_product(job, factors[0], factors[1]), LLVMTypeOf(shift), ""));
  }
}
