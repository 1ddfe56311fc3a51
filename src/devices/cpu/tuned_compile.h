// Compiling a kernel's next tuned variant in the background.
#ifndef PCL_DEVICES_CPU_TUNED_COMPILE_H_
#define PCL_DEVICES_CPU_TUNED_COMPILE_H_

#include "src/base/pool.h"
#include "src/devices/cpu/executable.h"

// Under the kernel's lock. A task for pcl_background_post that makes the kernel's candidate and frees itself, or NULL
// if it is not time for another.
pcl_task *pcl_plan_tuned_compile(pcl_cpu_kernel *kernel, const pcl_launch *launch);

#endif  // PCL_DEVICES_CPU_TUNED_COMPILE_H_
