// Each architecture's instructions for the target operations.
#ifndef PCL_COMPILER_TARGETS_CPU_OPERATIONS_H_
#define PCL_COMPILER_TARGETS_CPU_OPERATIONS_H_

#include "src/compiler/support/ir.h"

// These do what `call` does, to a whole register of each of its operands. All but x86 have only a float's rsqrt.
LLVMValueRef pcl_build_x86_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);
LLVMValueRef pcl_build_arm_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);
LLVMValueRef pcl_build_arm64_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);
// From IEEE 754's operations alone, so its results are the same everywhere.
LLVMValueRef pcl_build_plain_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);

// See pcl_target.build_permutation. Needs AVX2.
LLVMValueRef pcl_build_x86_permutation(pcl_job *job, LLVMValueRef low, LLVMValueRef high, LLVMValueRef indices);

#endif  // PCL_COMPILER_TARGETS_CPU_OPERATIONS_H_
