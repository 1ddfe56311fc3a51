// Instructions of the target that the builtin library asks for by name. Each works lane by lane.
#ifndef PCL_COMPILER_PASSES_TARGET_OPERATIONS_H_
#define PCL_COMPILER_PASSES_TARGET_OPERATIONS_H_

#include "src/compiler/passes/unit.h"

// The callee is named pcl.target.OPERATION.TYPE.
#define PCL_TARGET_OPERATION_PREFIX "pcl.target"

static inline bool pcl_is_target_operation(LLVMValueRef inst) { return pcl_calls(inst, PCL_TARGET_OPERATION_PREFIX); }

// Answers the library's question whether the target has maths operations, and removes those that it lacks.
void pcl_resolve_target_operation(const pcl_unit *unit, LLVMValueRef call);

#endif  // PCL_COMPILER_PASSES_TARGET_OPERATIONS_H_
