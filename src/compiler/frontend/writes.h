// Which buffers a kernel only reads.
#ifndef PCL_COMPILER_FRONTEND_WRITES_H_
#define PCL_COMPILER_FRONTEND_WRITES_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

// False only if no store can go through this pointer parameter. Takes a kernel that has passed
// pcl_check_kernel_calls, with its variables still in memory.
bool pcl_may_write_through(pcl_job *job, LLVMValueRef parameter);

#endif  // PCL_COMPILER_FRONTEND_WRITES_H_
