// Leaves only the types i1, i32 and float, and no multiplication of integers.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_SPLIT_VALUES_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_SPLIT_VALUES_H_

#include "src/compiler/support/job.h"

// Takes a function that has nothing left to expand, and no unreachable block.
void pcl_qpu_split_values(pcl_job *job, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_SPLIT_VALUES_H_
