// Rough costs, in instructions.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_COSTS_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_COSTS_H_

#include "src/compiler/support/flow.h"

// A transfer also holds up the other programs.
enum { PCL_QPU_FETCH_COST = 4, PCL_QPU_TRANSFER_COST = 100, PCL_QPU_ASSUMED_TRIPS = 8 };

static inline double pcl_qpu_assumed_frequency(const pcl_flow *flow, int node) {
  double frequency = 1;
  for (int depth = pcl_loop_depth(flow, node); depth; depth--) frequency *= PCL_QPU_ASSUMED_TRIPS;
  return frequency;
}

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_COSTS_H_
