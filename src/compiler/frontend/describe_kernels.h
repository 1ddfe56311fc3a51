// The kernel table of a portable module.
#ifndef PCL_COMPILER_FRONTEND_DESCRIBE_KERNELS_H_
#define PCL_COMPILER_FRONTEND_DESCRIBE_KERNELS_H_

#include "src/base/kernel_table.h"
#include "src/compiler/support/job.h"

// Ends the job, naming the cause, unless every kernel can be compiled. The table lives as long as the job and module.
pcl_kernel_table pcl_describe_kernels(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_FRONTEND_DESCRIBE_KERNELS_H_
