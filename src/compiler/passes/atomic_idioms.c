// Atomic operations that have a cheaper equal. A locked instruction takes about as long as a whole tile's arithmetic.
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"

static LLVMValueRef without_bitcast(LLVMValueRef value) {
  return LLVMIsABitCastInst(value) ? LLVMGetOperand(value, 0) : value;
}

static bool is_field(LLVMValueRef value, LLVMValueRef swap, unsigned field) {
  return LLVMIsAExtractValueInst(value) && LLVMGetOperand(value, 0) == swap && *LLVMGetIndices(value) == field;
}

// Whether the swap's block is a loop that ends just when the swap succeeds.
static bool repeats_until_swapped(LLVMValueRef swap) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(swap);
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch)) return false;
  LLVMValueRef test = LLVMGetCondition(branch);
  bool means_success = true;
  if (LLVMIsAICmpInst(test)) {
    const unsigned side = LLVMGetOperand(test, 0) == LLVMGetOperand(swap, 1);
    means_success = LLVMGetICmpPredicate(test) == LLVMIntEQ;
    if (!means_success && LLVMGetICmpPredicate(test) != LLVMIntNE) return false;
    if (LLVMGetOperand(test, !side) != LLVMGetOperand(swap, 1) || !is_field(LLVMGetOperand(test, side), swap, 0))
      return false;
  } else if (!is_field(test, swap, 1)) {
    return false;
  }
  return LLVMGetSuccessor(branch, means_success) == block && LLVMGetSuccessor(branch, !means_success) != block;
}

static bool is_inside(LLVMValueRef value, LLVMBasicBlockRef block) {
  return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block;
}

// The one value that changes between tries must be the expected one, as read again or as the last try found it.
static bool only_retries(LLVMValueRef swap) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(swap);
  LLVMValueRef expected = without_bitcast(LLVMGetOperand(swap, 1));
  PCL_EACH_INSTRUCTION(inst, block) {
    if (inst != swap && inst != expected && !pcl_is_pure(inst) && !LLVMIsATerminatorInst(inst)) return false;
  }
  if (!is_inside(expected, block) || is_inside(pcl_address_of(swap), block)) return false;
  if (LLVMIsALoadInst(expected)) return pcl_address_of(expected) == pcl_address_of(swap);
  return LLVMIsAPHINode(expected) && is_field(without_bitcast(pcl_incoming_from(expected, block)), swap, 0);
}

// Before there were atomic floats, every program wrote this loop. In lanes, its tries would defeat each other.
static bool replace_float_addition(pcl_job *job, LLVMValueRef swap) {
  LLVMValueRef sum = without_bitcast(LLVMGetOperand(swap, 2));
  LLVMValueRef expected = without_bitcast(LLVMGetOperand(swap, 1));
  if (LLVMGetInstructionOpcode(sum) != LLVMFAdd || !repeats_until_swapped(swap) || !only_retries(swap)) return false;
  const unsigned side = without_bitcast(LLVMGetOperand(sum, 0)) == expected;
  LLVMValueRef addend = LLVMGetOperand(sum, side);
  if (without_bitcast(LLVMGetOperand(sum, !side)) != expected || is_inside(addend, LLVMGetInstructionParent(swap)))
    return false;
  LLVMBuilderRef b = job->builder;
  pcl_position_after(job, expected);
  LLVMValueRef old = LLVMBuildAtomicRMW(b, LLVMAtomicRMWBinOpFAdd, pcl_address_of(swap), addend,
                                        LLVMGetCmpXchgSuccessOrdering(swap), false);
  LLVMValueRef result = LLVMBuildInsertValue(b, LLVMGetPoison(LLVMTypeOf(swap)),
                                             LLVMBuildBitCast(b, old, LLVMTypeOf(LLVMGetOperand(swap, 1)), ""), 0, "");
  result = LLVMBuildInsertValue(b, result, LLVMConstAllOnes(LLVMInt1TypeInContext(job->context)), 1, "");
  pcl_replace_instruction(expected, LLVMBuildBitCast(b, old, LLVMTypeOf(expected), ""));
  pcl_replace_instruction(swap, result);
  return true;
}

// A minimum or a maximum soon stops changing, and a plain load shows that.
static void skip_if_idle(pcl_job *job, LLVMValueRef atomic) {
  const pcl_combiner *c = pcl_combiner_of(atomic);
  if (!c || !c->is_idempotent || LLVMGetOrdering(atomic) != LLVMAtomicOrderingMonotonic ||
      pcl_space_of(pcl_address_of(atomic)) == PCL_LOCAL_SPACE)
    return;
  // With a constant, or on bits, it may be a way to read or a lock, which a loop must really repeat.
  const bool is_used = LLVMGetFirstUse(atomic);
  if (is_used && (!c->intrinsic || LLVMIsAConstant(LLVMGetOperand(atomic, 1)))) return;
  LLVMBuilderRef b = job->builder;
  LLVMPositionBuilderBefore(b, atomic);
  LLVMValueRef seen = pcl_build_load(job, LLVMTypeOf(atomic), pcl_address_of(atomic), LLVMGetAlignment(atomic));
  LLVMValueRef updated = pcl_build_combined(job, c, seen, LLVMGetOperand(atomic, 1));
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(atomic);
  pcl_make_conditional(job, atomic, LLVMBuildICmp(b, LLVMIntNE, updated, seen, ""));
  if (!is_used) return;
  LLVMPositionBuilderBefore(b, LLVMGetFirstInstruction(rest));
  LLVMValueRef old = LLVMBuildPhi(b, LLVMTypeOf(atomic), "");
  LLVMReplaceAllUsesWith(atomic, old);
  LLVMAddIncoming(old, (LLVMValueRef[]){seen, atomic},
                  (LLVMBasicBlockRef[]){LLVMGetInstructionParent(seen), LLVMGetInstructionParent(atomic)}, 2);
}

void pcl_cheapen_atomics(pcl_unit *unit) {
  pcl_values atomics = {0};
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (LLVMIsAAtomicCmpXchgInst(inst) || LLVMIsAAtomicRMWInst(inst)) pcl_values_add(unit->job, &atomics, inst);
  }
  bool has_dead_loops = false;
  PCL_EACH(atomic, atomics) {
    if (LLVMIsAAtomicRMWInst(atomic)) {
      skip_if_idle(unit->job, atomic);
    } else {
      has_dead_loops |= replace_float_addition(unit->job, atomic);
    }
  }
  if (has_dead_loops) pcl_run_passes(unit, unit->function, "instcombine<no-verify-fixpoint>,simplifycfg,adce");
}
