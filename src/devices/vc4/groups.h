// How a range is cut into groups, where that is ours to choose, and its groups into runs that fit the firmware's limit.
#ifndef PCL_DEVICES_VC4_GROUPS_H_
#define PCL_DEVICES_VC4_GROUPS_H_

#include "src/devices/device.h"

// See pcl_device_ops.choose_local_size.
void pcl_vc4_choose_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header);

// For code that takes any groups: cuts the range into groups of whole tiles, which keep all the QPUs busy.
void pcl_vc4_regroup(pcl_launch_header *header, const pcl_code *code);

// How many groups to try in a launch's first run, and in the one after a run of `groups` that took `ns`.
uint64_t pcl_vc4_first_run(const pcl_launch_header *header, const pcl_code *code);
uint64_t pcl_vc4_next_run(const pcl_launch_header *header, const pcl_code *code, uint64_t groups, uint64_t ns);

#endif  // PCL_DEVICES_VC4_GROUPS_H_
