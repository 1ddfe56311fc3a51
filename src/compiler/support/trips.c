#include "src/compiler/support/trips.h"

#include "src/compiler/support/pointers.h"

enum { MAX_COUNTER_DEPTH = 4, MAX_ADDRESS_DEPTH = 6 };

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

typedef struct loop_view {
  pcl_job *job;
  LLVMTargetDataRef layout;
  const pcl_flow *flow;
  int header;
} loop_view;

// Whether the index grows by a constant in each iteration, which is then added, scaled, to *step.
static bool add_step(const loop_view *loop, pcl_term term, int depth, uint64_t *step) {
  LLVMValueRef value = term.index;
  if (!pcl_loop_defines(loop->flow, loop->header, value)) return true;
  if (depth == MAX_ADDRESS_DEPTH) return false;
  LLVMValueRef x = LLVMGetNumOperands(value) > 0 ? LLVMGetOperand(value, 0) : NULL;
  LLVMValueRef y = LLVMGetNumOperands(value) > 1 ? LLVMGetOperand(value, 1) : NULL;
  int64_t constant = 0;
  switch (pcl_opcode(value)) {
    case LLVMPHI: {
      LLVMValueRef next = pcl_find_induction(loop->flow, loop->header, value).step;
      if (!next || !pcl_get_constant(LLVMGetOperand(next, 1), &constant)) return false;
      if (LLVMIsAGetElementPtrInst(next)) constant = pcl_read_gep(loop->job, loop->layout, next).constant;
      *step += (uint64_t)constant * (uint64_t)term.scale;
      return true;
    }
    case LLVMGetElementPtr: {
      const pcl_address_sum sum = pcl_read_gep(loop->job, loop->layout, value);
      for (unsigned i = 0; i < sum.term_count; i++) {
        if (!add_step(loop, sum.terms[i], depth + 1, step)) return false;
      }
    }  // fall through
    case LLVMSExt:
    case LLVMZExt:
    case LLVMTrunc: return add_step(loop, (pcl_term){x, term.scale}, depth + 1, step);
    case LLVMOr:
    case LLVMAdd:
      return add_step(loop, (pcl_term){x, term.scale}, depth + 1, step) &&
             add_step(loop, (pcl_term){y, term.scale}, depth + 1, step);
    default: return false;
  }
}

int64_t pcl_address_step(pcl_job *job, LLVMTargetDataRef layout, const pcl_flow *flow, int header,
                         LLVMValueRef address) {
  uint64_t step = 0;
  return add_step(&(loop_view){job, layout, flow, header}, (pcl_term){address, 1}, 0, &step) ? (int64_t)step : 0;
}
