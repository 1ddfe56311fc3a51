// Local memory for the work-group collectives. OpenCL C can declare local variables only in kernels.
#ifndef PCL_COMPILER_BUILTINS_GROUP_SLOTS_H_
#define PCL_COMPILER_BUILTINS_GROUP_SLOTS_H_

#include "src/compiler/support/job.h"

// If the module calls `local ulong *__pcl_group_slots(void)`, defines it: a slot for each work-item.
void pcl_define_group_slots(pcl_job *job, LLVMModuleRef module, uint64_t max_group_size);

#endif  // PCL_COMPILER_BUILTINS_GROUP_SLOTS_H_
