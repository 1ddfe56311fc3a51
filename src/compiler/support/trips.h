// What changes from one trip of a loop to the next, and how many trips there are.
#ifndef PCL_COMPILER_SUPPORT_TRIPS_H_
#define PCL_COMPILER_SUPPORT_TRIPS_H_

#include "src/compiler/support/flow.h"

enum { PCL_MAX_COUNTED_TRIPS = 256 };

// How often a loop that tests at its latch runs at most; 0 if that is unknown or above the limit.
int pcl_count_trips(pcl_job *job, const pcl_flow *flow, int header);

// The bytes by which an address seems to move in each iteration, overflow aside; 0 if that is not a constant.
int64_t pcl_address_step(pcl_job *job, LLVMTargetDataRef layout, const pcl_flow *flow, int header,
                         LLVMValueRef address);

#endif  // PCL_COMPILER_SUPPORT_TRIPS_H_
