// Programs include whole libraries of which their kernels call little. An executable module keeps only that little,
// since it is written, cached, saved in binaries and opened again for each variant.
#ifndef PCL_COMPILER_FRONTEND_UNUSED_FUNCTIONS_H_
#define PCL_COMPILER_FRONTEND_UNUSED_FUNCTIONS_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

// Gives internal linkage to the definitions that are not kernels. Returns whether one has no use that has been read.
bool pcl_hide_helpers(pcl_job *job, LLVMModuleRef module);

void pcl_drop_unused_functions(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_FRONTEND_UNUSED_FUNCTIONS_H_
