#include "src/compiler/vectorize/waits.h"

#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"

static bool is_counter(const pcl_flow *flow, int header, LLVMValueRef value) {
  while (LLVMIsACastInst(value)) value = LLVMGetOperand(value, 0);
  PCL_EACH_PHI(phi, flow->nodes[header].block) {
    LLVMValueRef step = pcl_find_induction(flow, header, phi).step;
    if (step && (value == phi || value == step)) return true;
  }
  return false;
}

static bool is_counted(const pcl_flow *flow, int header) {
  const pcl_node *ends[] = {&flow->nodes[header], &flow->nodes[flow->nodes[header].loop_end - 1]};
  for (int i = 0; i < 2; i++) {
    const int *to = ends[i]->successors;
    if (ends[i]->successor_count != 2 ||
        pcl_loop_contains(flow, header, to[0]) == pcl_loop_contains(flow, header, to[1]))
      continue;
    LLVMValueRef test = LLVMIsAICmpInst(LLVMGetCondition(LLVMGetBasicBlockTerminator(ends[i]->block)));
    for (unsigned side = 0; test && side < 2; side++) {
      if (is_counter(flow, header, LLVMGetOperand(test, side)) &&
          !pcl_loop_defines(flow, header, LLVMGetOperand(test, 1 - side)))
        return true;
    }
  }
  return false;
}

// A loop that swaps in what it made of the last value read fails only because another has succeeded.
static bool retries_update(pcl_job *job, const pcl_flow *flow, int header) {
  for (int node = header; node < flow->nodes[header].loop_end; node++) {
    if (flow->nodes[node].loop != header) return false;
  }
  PCL_EACH(inst, pcl_instructions_in(job, flow, header, flow->nodes[header].loop_end)) {
    if (LLVMIsAAtomicCmpXchgInst(inst) && pcl_loop_defines(flow, header, LLVMGetOperand(inst, 1)) &&
        pcl_loop_defines(flow, header, LLVMGetOperand(inst, 2)))
      return true;
  }
  return false;
}

static bool watches_others(LLVMValueRef inst) {
  return pcl_address_of(inst) && LLVMGetFirstUse(inst) && (!pcl_is_plain_access(inst) || LLVMGetVolatile(inst));
}

bool pcl_yield_in_waits(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_flow flow = pcl_analyse_flow(job, unit->function);
  bool *watches = PCL_NEW(job, bool, (size_t)flow.count);  // by header
  bool found = false;
  for (int node = flow.count - 1; node >= 0; node--) {
    const pcl_node *n = &flow.nodes[node];
    if (n->loop == PCL_NO_NODE) continue;
    PCL_EACH_INSTRUCTION(inst, n->block) watches[n->loop] |= watches_others(inst);
    if (n->loop != node || !watches[node] || retries_update(job, &flow, node)) continue;
    if (n->outer_loop != PCL_NO_NODE) watches[n->outer_loop] = true;
    if (is_counted(&flow, node)) continue;
    LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(flow.nodes[n->loop_end - 1].block));
    pcl_build_barrier(unit, PCL_YIELD);
    found = true;
  }
  return found;
}
