// Running code that checks itself.
#ifndef PCL_DEVICES_CPU_CHECKS_CHECKED_RUN_H_
#define PCL_DEVICES_CPU_CHECKS_CHECKED_RUN_H_

#include "src/devices/device.h"

// Sets launch->checking, once its groups are settled. False without memory.
bool pcl_start_checking(pcl_launch *launch);

// Runs the groups [first, end). Any thread may call it.
void pcl_run_checked_groups(const pcl_launch *launch, uint64_t first, uint64_t end, char *arena);

bool pcl_has_found_faults(const pcl_launch *launch);

// Logs a line for each fault, and returns the launch's status. Its code must still be loaded.
cl_int pcl_finish_checking(pcl_launch *launch, pcl_text *log);

#endif  // PCL_DEVICES_CPU_CHECKS_CHECKED_RUN_H_
