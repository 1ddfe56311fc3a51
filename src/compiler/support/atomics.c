#include "src/compiler/support/atomics.h"

static const pcl_combiner combiners[] = {
    {LLVMAtomicRMWBinOpAdd, LLVMAdd, NULL, "llvm.vector.reduce.add", false, false, false},
    {LLVMAtomicRMWBinOpSub, LLVMAdd, NULL, "llvm.vector.reduce.add", false, false, false},
    {LLVMAtomicRMWBinOpAnd, LLVMAnd, NULL, "llvm.vector.reduce.and", true, true, false},
    {LLVMAtomicRMWBinOpOr, LLVMOr, NULL, "llvm.vector.reduce.or", true, false, false},
    {LLVMAtomicRMWBinOpXor, LLVMXor, NULL, "llvm.vector.reduce.xor", false, false, false},
    {LLVMAtomicRMWBinOpMax, 0, "llvm.smax", "llvm.vector.reduce.smax", true, false, true},
    {LLVMAtomicRMWBinOpMin, 0, "llvm.smin", "llvm.vector.reduce.smin", true, true, true},
    {LLVMAtomicRMWBinOpUMax, 0, "llvm.umax", "llvm.vector.reduce.umax", true, false, false},
    {LLVMAtomicRMWBinOpUMin, 0, "llvm.umin", "llvm.vector.reduce.umin", true, true, false},
};

const pcl_combiner *pcl_combiner_of(LLVMValueRef inst) {
  for (size_t i = 0; LLVMIsAAtomicRMWInst(inst) && i < PCL_COUNT_OF(combiners); i++) {
    if (combiners[i].atomic == LLVMGetAtomicRMWBinOp(inst)) return &combiners[i];
  }
  return NULL;
}

const pcl_combiner *pcl_combiner_reduced_by(LLVMValueRef call) {
  for (size_t i = 0; i < PCL_COUNT_OF(combiners); i++) {
    if (pcl_calls(call, combiners[i].reduction)) return &combiners[i];
  }
  return NULL;
}

LLVMValueRef pcl_build_combined(pcl_job *job, const pcl_combiner *c, LLVMValueRef a, LLVMValueRef b) {
  return c->intrinsic ? pcl_build_binary_intrinsic(job, c->intrinsic, a, b)
                      : LLVMBuildBinOp(job->builder, c->op, a, b, "");
}

LLVMValueRef pcl_neutral_of(const pcl_combiner *c, LLVMTypeRef type) {
  const uint64_t sign = (uint64_t)c->neutral_flips_sign << (LLVMGetIntTypeWidth(type) - 1);
  return pcl_integer(type, (int64_t)((c->neutral_is_ones ? UINT64_MAX : 0) ^ sign));
}

bool pcl_is_blind_update(LLVMValueRef inst) {
  return LLVMIsAAtomicRMWInst(inst) && !LLVMGetFirstUse(inst) && LLVMGetOrdering(inst) == LLVMAtomicOrderingMonotonic;
}
