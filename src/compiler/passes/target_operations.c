#include "src/compiler/passes/target_operations.h"

#include <string.h>

void pcl_resolve_target_operation(const pcl_unit *unit, LLVMValueRef call) {
  const bool has_all = unit->target->has_maths_operations;
  const bool is_estimate = unit->target->has_word_lanes && strstr(pcl_callee_name(call), "_estimate.float");
  if (pcl_calls(call, PCL_TARGET_OPERATION_PREFIX ".has_maths_operations")) {
    pcl_replace_instruction(call, pcl_i32(unit->job, has_all));
  } else if (has_all || is_estimate || pcl_calls(call, PCL_TARGET_OPERATION_PREFIX ".rsqrt_estimate.float")) {
    pcl_add_attributes(unit->job, LLVMGetCalledValue(call), LLVMAttributeFunctionIndex, "speculatable");
  } else {
    // The library does not use the result, but without optimisation the call would reach the vectoriser.
    pcl_replace_instruction(call, LLVMConstNull(LLVMTypeOf(call)));
  }
}
