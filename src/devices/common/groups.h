// Sums for cutting a range into groups.
#ifndef PCL_DEVICES_COMMON_GROUPS_H_
#define PCL_DEVICES_COMMON_GROUPS_H_

#include <stdint.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"

static inline uint64_t pcl_group_count(const pcl_launch_header *header) {
  return header->group_count[0] * header->group_count[1] * header->group_count[2];
}

// The largest multiple of `unit` within `budget`, but at least one unit; or all of `extent` if that is no more.
static inline uint64_t pcl_whole_units(uint64_t extent, uint64_t budget, uint64_t unit) {
  if (extent <= budget) return extent;
  return pcl_min(extent, pcl_max(budget - budget % unit, unit));
}

// The largest multiple of `unit` up to `limit` that divides `extent`, or `unit` if none is larger.
uint64_t pcl_largest_divisor(uint64_t extent, uint64_t limit, uint64_t unit);

// A local size that divides `global`, in lines of 16 lanes where it can. It has at most `budget` work-items, which is
// first brought between 16 and 256.
void pcl_choose_dividing_groups(const uint64_t global[3], uint64_t budget, uint64_t local[3]);

#endif  // PCL_DEVICES_COMMON_GROUPS_H_
