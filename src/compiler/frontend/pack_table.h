// A kernel table as one allocation.
#ifndef PCL_COMPILER_FRONTEND_PACK_TABLE_H_
#define PCL_COMPILER_FRONTEND_PACK_TABLE_H_

#include "src/base/kernel_table.h"
#include "src/compiler/support/job.h"

// A deep copy that outlives the job. The caller gives it to pcl_free.
pcl_kernel_table *pcl_pack_table(pcl_job *job, pcl_kernel_table table);

#endif  // PCL_COMPILER_FRONTEND_PACK_TABLE_H_
