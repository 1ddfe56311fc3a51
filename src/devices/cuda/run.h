// Choosing the code for a launch and issuing it. See pcl_device_ops.
#ifndef PCL_DEVICES_CUDA_RUN_H_
#define PCL_DEVICES_CUDA_RUN_H_

#include "src/devices/device.h"

bool pcl_cuda_is_brief(const pcl_launch *launch, const pcl_launch_header *header);
cl_int pcl_cuda_prepare(pcl_launch *launch, pcl_text *log);
cl_int pcl_cuda_run(pcl_launch *launch, bool briefly, pcl_text *log);

#endif  // PCL_DEVICES_CUDA_RUN_H_
