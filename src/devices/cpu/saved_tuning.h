// Carrying a kernel's search for its fastest variant from one process to the next, through the cache. Both functions
// are called under the kernel's lock.
#ifndef PCL_DEVICES_CPU_SAVED_TUNING_H_
#define PCL_DEVICES_CPU_SAVED_TUNING_H_

#include "src/base/pool.h"
#include "src/devices/cpu/executable.h"

// Takes up the search where an earlier process left it, releasing the lock for a while. Returns a variant to destroy,
// or NULL.
pcl_cpu_variant *pcl_resume_tuning(pcl_cpu_kernel *kernel, const pcl_launch *launch);

// A task for pcl_background_post that stores where the search stands, or NULL.
pcl_task *pcl_plan_saving_tuning(const pcl_cpu_kernel *kernel, const pcl_launch *launch);

#endif  // PCL_DEVICES_CPU_SAVED_TUNING_H_
