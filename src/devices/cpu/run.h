// Running a launch's groups, on one thread or on the pool.
#ifndef PCL_DEVICES_CPU_RUN_H_
#define PCL_DEVICES_CPU_RUN_H_

#include "src/devices/device.h"

// See pcl_device_ops.
bool pcl_cpu_is_brief(const pcl_launch *launch, const pcl_launch_header *header);
cl_int pcl_cpu_run(pcl_launch *launch, bool briefly, pcl_text *log);

#endif  // PCL_DEVICES_CPU_RUN_H_
