// Target operations, on values of any width.
#ifndef PCL_COMPILER_VECTORIZE_WIDEN_TARGET_OPERATIONS_H_
#define PCL_COMPILER_VECTORIZE_WIDEN_TARGET_OPERATIONS_H_

#include "src/compiler/passes/target_operations.h"

// The operands are all scalars, or all vectors of one length. Every length goes through the same instruction, so all
// give the same bits.
LLVMValueRef pcl_widen_target_operation(const pcl_unit *unit, LLVMValueRef call, const LLVMValueRef *operands);

#endif  // PCL_COMPILER_VECTORIZE_WIDEN_TARGET_OPERATIONS_H_
