// Trip counts of short loops, found by running their counters.
#ifndef PCL_COMPILER_SUPPORT_TRIPS_H_
#define PCL_COMPILER_SUPPORT_TRIPS_H_

#include "src/compiler/support/flow.h"

enum { PCL_MAX_COUNTED_TRIPS = 256 };

// How often a loop that tests at its latch runs at most; 0 if that is unknown or above the limit.
int pcl_count_trips(pcl_job *job, const pcl_flow *flow, int header);

#endif  // PCL_COMPILER_SUPPORT_TRIPS_H_
