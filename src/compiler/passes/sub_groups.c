#include "src/compiler/passes/sub_groups.h"

pcl_exchange pcl_exchange_of(LLVMValueRef inst) {
  if (pcl_calls(inst, "pcl.sub_group.ballot")) return PCL_BALLOT;
  if (pcl_calls(inst, "pcl.sub_group.shuffle")) return PCL_SHUFFLE;
  return pcl_calls(inst, "pcl.sub_group.fill_idle") ? PCL_FILL_IDLE : PCL_NO_EXCHANGE;
}

void pcl_find_sub_groups(pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    unit->has_sub_groups |= pcl_calls(inst, "pcl.sub_group");
    if (!pcl_exchange_of(inst)) continue;
    LLVMValueRef callee = LLVMGetCalledValue(inst);
    pcl_add_attribute(unit->job, callee, LLVMAttributeFunctionIndex, "memory", PCL_TOUCHES_NO_VISIBLE_MEMORY);
    pcl_add_attributes(unit->job, callee, LLVMAttributeFunctionIndex, "convergent nounwind willreturn nomerge");
  }
  if (!unit->has_sub_groups) return;
  unit->is_unoptimised = false;  // that would run one lane
  const int line = pcl_known_group_size(unit, 0);
  const bool is_one_line = pcl_known_group_size(unit, 1) == 1 && pcl_known_group_size(unit, 2) == 1;
  unit->is_flat = !line || !(is_one_line || line % PCL_SUB_GROUP_SIZE == 0);
}
