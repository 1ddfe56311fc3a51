// LLVM grants a request to unroll a loop whatever size that gives.
#ifndef PCL_COMPILER_PASSES_LIMIT_UNROLLING_H_
#define PCL_COMPILER_PASSES_LIMIT_UNROLLING_H_

#include "src/compiler/passes/unit.h"

// Drops the requests that would make a loop too large, counting the loops inside it as unrolled.
void pcl_limit_unrolling(pcl_unit *unit);

// Whether the loop that this branch repeats is to stay as it is.
bool pcl_forbids_unrolling(pcl_job *job, LLVMValueRef latch);

#endif  // PCL_COMPILER_PASSES_LIMIT_UNROLLING_H_
