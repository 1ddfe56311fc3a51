#include "src/compiler/support/trips.h"

enum { MAX_COUNTER_DEPTH = 4 };

// The value in an iteration in which the header's phis have the constants in `phis`; NULL if that is not a constant.
static LLVMValueRef evaluate(pcl_job *job, const pcl_map *phis, LLVMValueRef value, int depth) {
  if (LLVMIsAConstantInt(value)) return value;
  if (LLVMIsAPHINode(value)) return pcl_map_get(phis, value);
  if (!depth || !(LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAICmpInst(value))) return NULL;
  LLVMValueRef x = evaluate(job, phis, LLVMGetOperand(value, 0), depth - 1);
  LLVMValueRef y = x && !LLVMIsACastInst(value) ? evaluate(job, phis, LLVMGetOperand(value, 1), depth - 1) : x;
  if (!y || !pcl_is_integer(LLVMTypeOf(value))) return NULL;
  LLVMValueRef result = NULL;
  if (LLVMIsAICmpInst(value)) {
    result = LLVMBuildICmp(job->builder, LLVMGetICmpPredicate(value), x, y, "");
  } else if (LLVMIsACastInst(value)) {
    result = LLVMBuildCast(job->builder, pcl_opcode(value), x, LLVMTypeOf(value), "");
  } else {
    result = LLVMBuildBinOp(job->builder, pcl_opcode(value), x, y, "");
  }
  return LLVMIsAConstantInt(result);
}

int pcl_count_trips(pcl_job *job, const pcl_flow *flow, int header) {
  LLVMBasicBlockRef block = flow->nodes[header].block;
  LLVMBasicBlockRef latch = flow->nodes[flow->nodes[header].loop_end - 1].block;
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(latch);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch)) return 0;
  pcl_map phis = {0};
  for (int trips = 1; trips <= PCL_MAX_COUNTED_TRIPS; trips++) {
    pcl_map next = {0};
    PCL_EACH_PHI(phi, block) {
      if (LLVMCountIncoming(phi) != 2) return 0;
      const unsigned from = (LLVMGetIncomingBlock(phi, 1) == latch) == (trips > 1);
      LLVMValueRef value = evaluate(job, &phis, LLVMGetIncomingValue(phi, from), MAX_COUNTER_DEPTH);
      if (value) pcl_map_put(job, &next, phi, value);
    }
    phis = next;
    LLVMValueRef condition = evaluate(job, &phis, LLVMGetCondition(branch), MAX_COUNTER_DEPTH);
    if (!condition) return 0;
    if (LLVMGetSuccessor(branch, LLVMIsNull(condition)) != block) return trips;
  }
  return 0;
}
