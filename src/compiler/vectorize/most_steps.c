#include "src/compiler/vectorize/most_steps.h"

#include "src/compiler/passes/primitives.h"
#include "src/compiler/passes/target_operations.h"
#include "src/compiler/support/flow.h"

static bool may_take_long(LLVMValueRef inst) {
  if (!LLVMIsACallInst(inst) || pcl_id_of(inst).kind != PCL_NO_ID || pcl_is_barrier(inst) ||
      pcl_is_target_operation(inst))
    return false;
  return !LLVMIsAIntrinsicInst(inst) || LLVMIsAMemIntrinsic(inst);
}

uint32_t pcl_most_steps(const pcl_unit *unit) {
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  if (!flow.is_reducible) return 0;
  uint32_t steps = 0;
  for (int node = 0; node < flow.count; node++) {
    if (pcl_is_header(&flow, node)) return 0;
    PCL_EACH_INSTRUCTION(inst, flow.nodes[node].block) {
      if (may_take_long(inst)) return 0;
      steps++;
    }
  }
  return steps;
}
