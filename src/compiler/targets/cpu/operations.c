#include "src/compiler/targets/cpu/operations.h"

// NEON's estimate has 8 bits, and a Newton step doubles them. The step is NaN for zero and infinity, whose estimates
// are exact.
static LLVMValueRef build_neon_rsqrt(pcl_job *job, LLVMValueRef x, const char *estimate_name, const char *step_name) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef estimate = pcl_build_intrinsic(job, estimate_name, (LLVMTypeRef[]){LLVMTypeOf(x)}, 1, &x, 1);
  LLVMValueRef step = pcl_build_binary_intrinsic(job, step_name, LLVMBuildFMul(b, x, estimate, ""), estimate);
  return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOEQ, step, step, ""), LLVMBuildFMul(b, estimate, step, ""),
                         estimate, "");
}

LLVMValueRef pcl_build_arm_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers) {
  (void)call;
  return build_neon_rsqrt(job, registers[0], "llvm.arm.neon.vrsqrte", "llvm.arm.neon.vrsqrts");
}

LLVMValueRef pcl_build_arm64_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers) {
  (void)call;
  return build_neon_rsqrt(job, registers[0], "llvm.aarch64.neon.frsqrte", "llvm.aarch64.neon.frsqrts");
}

LLVMValueRef pcl_build_plain_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers) {
  (void)call;
  LLVMTypeRef type = LLVMTypeOf(registers[0]);
  return LLVMBuildFDiv(job->builder, LLVMConstReal(type, 1),
                       pcl_build_intrinsic(job, "llvm.sqrt", &type, 1, registers, 1), "");
}
