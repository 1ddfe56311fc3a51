// The x86 instruction for each target operation.
#ifndef PCL_COMPILER_TARGETS_CPU_OPERATIONS_X86_H_
#define PCL_COMPILER_TARGETS_CPU_OPERATIONS_X86_H_

#include "src/compiler/support/ir.h"

// Does what `call` does, to a whole register of each of its operands.
LLVMValueRef pcl_build_x86_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);

// See pcl_target.build_permutation. Needs AVX2.
LLVMValueRef pcl_build_x86_permutation(pcl_job *job, LLVMValueRef low, LLVMValueRef high, LLVMValueRef indices);

#endif  // PCL_COMPILER_TARGETS_CPU_OPERATIONS_X86_H_
