#include <string.h>

#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

static unsigned scope_id(pcl_job *job, bool is_group) {
  const char *name = is_group ? "block" : "device";
  return LLVMGetSyncScopeID(job->context, name, strlen(name));
}

static void build_fence(pcl_job *job, LLVMAtomicOrdering order, unsigned scope) {
  const bool is_total = order == LLVMAtomicOrderingSequentiallyConsistent;
  LLVMBuildFenceSyncScope(job->builder, is_total ? order : LLVMAtomicOrderingAcquireRelease, scope, "");
}

// LLVM's default scope is the whole system's, and it gives a read-modify-write no order at all.
static void settle_atomic(pcl_job *job, LLVMValueRef inst) {
  const unsigned scope = scope_id(job, pcl_space_of(pcl_address_of(inst)) == PCL_LOCAL_SPACE);
  LLVMSetAtomicSyncScopeID(inst, scope);
  if (!LLVMIsAAtomicRMWInst(inst)) return;
  const LLVMAtomicOrdering order = LLVMGetOrdering(inst);
  if (order == LLVMAtomicOrderingMonotonic) return;
  LLVMSetOrdering(inst, LLVMAtomicOrderingMonotonic);
  if (order != LLVMAtomicOrderingAcquire) build_fence(job, order, scope);
  pcl_position_after(job, inst);
  if (order != LLVMAtomicOrderingRelease) build_fence(job, LLVMAtomicOrderingAcquire, scope);
}

// Adding a zero changes nothing but a negative zero.
static LLVMValueRef build_addition_of_zero(pcl_job *job, LLVMValueRef add) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef zero = LLVMBuildBitCast(b, LLVMGetOperand(add, 1), LLVMInt32TypeInContext(job->context), "");
  LLVMValueRef swap = LLVMBuildAtomicCmpXchgSyncScope(b, pcl_address_of(add), pcl_i32(job, INT32_MIN), zero,
                                                      LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic,
                                                      LLVMGetAtomicSyncScopeID(add));
  return LLVMBuildBitCast(b, LLVMBuildExtractValue(b, swap, 0, ""), LLVMTypeOf(add), "");
}

// The card's addition of floats in global memory flushes denormals, which can matter only if the addend is tiny. Then a
// subtraction takes its place, which LLVM makes a loop of.
static void keep_denormals(pcl_job *job, LLVMValueRef add) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef addend = LLVMGetOperand(add, 1);
  LLVMTypeRef type = LLVMTypeOf(add);
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(add);
  LLVMPositionBuilderAtEnd(b, pcl_split_before(job, add));
  LLVMBasicBlockRef ways[] = {pcl_append_block(job, "ordinary"), pcl_append_block(job, "zero"),
                              pcl_append_block(job, "tiny")},
                    small = pcl_append_block(job, "small");
  LLVMValueRef size = pcl_build_intrinsic(job, "llvm.fabs", &type, 1, &addend, 1);
  pcl_build_likely_branch(job, LLVMBuildFCmp(b, LLVMRealUGE, size, LLVMConstReal(type, 0x1p-100), ""), ways[0], small);
  LLVMPositionBuilderAtEnd(b, small);
  LLVMBuildCondBr(b, LLVMBuildFCmp(b, LLVMRealOEQ, addend, LLVMConstNull(type), ""), ways[1], ways[2]);
  LLVMValueRef olds[PCL_COUNT_OF(ways)];
  for (size_t i = 0; i < PCL_COUNT_OF(ways); i++) {
    LLVMPositionBuilderAtEnd(b, ways[i]);
    olds[i] = i == 1 ? build_addition_of_zero(job, add)
                     : LLVMBuildAtomicRMWSyncScope(b, i ? LLVMAtomicRMWBinOpFSub : LLVMAtomicRMWBinOpFAdd,
                                                   pcl_address_of(add), i ? LLVMBuildFNeg(b, addend, "") : addend,
                                                   LLVMAtomicOrderingMonotonic, LLVMGetAtomicSyncScopeID(add));
    LLVMBuildBr(b, rest);
  }
  LLVMPositionBuilderBefore(b, add);
  LLVMValueRef old = LLVMBuildPhi(b, type, "");
  LLVMAddIncoming(old, olds, ways, PCL_COUNT_OF(ways));
  pcl_replace_instruction(add, old);
}

static bool flushes_denormals(LLVMValueRef atomic) {
  return LLVMIsAAtomicRMWInst(atomic) && LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpFAdd &&
         LLVMGetTypeKind(LLVMTypeOf(atomic)) == LLVMFloatTypeKind &&
         pcl_space_of(pcl_address_of(atomic)) != PCL_LOCAL_SPACE;
}

void pcl_settle_atomics(pcl_unit *unit) {
  pcl_job *job = unit->job;
  PCL_EACH(inst, pcl_instructions_of(job, unit->function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    if (LLVMIsAFenceInst(inst)) {
      // In the builtins, a fence for one thread stands for a group's.
      LLVMSetAtomicSyncScopeID(inst, scope_id(job, LLVMIsAtomicSingleThread(inst)));
    } else if (LLVMIsAtomic(inst)) {
      settle_atomic(job, inst);
      if (flushes_denormals(inst)) keep_denormals(job, inst);
    }
  }
}
