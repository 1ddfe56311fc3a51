// How a range is cut into groups, where that is ours to choose.
#ifndef PCL_DEVICES_CPU_LOCAL_SIZE_H_
#define PCL_DEVICES_CPU_LOCAL_SIZE_H_

#include "src/devices/cpu/variant.h"

typedef enum pcl_way_of_running { PCL_SHARED, PCL_PROBED, PCL_UNTIMED } pcl_way_of_running;

// See pcl_device_ops.choose_local_size.
void pcl_cpu_choose_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header);

// For code that takes any groups: cuts the range into groups of whole tiles.
void pcl_cpu_regroup(pcl_launch *launch, const pcl_cpu_variant *variant, pcl_way_of_running way);

#endif  // PCL_DEVICES_CPU_LOCAL_SIZE_H_
