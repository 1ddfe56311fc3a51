// Integers that grow by the same amount in each iteration get a counter of their own, since products are slow.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_STRENGTH_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_STRENGTH_H_

#include "src/compiler/support/flow.h"

// Takes a loop that is entered from one block, and repeated from one.
void pcl_qpu_reduce_strength(pcl_job *job, const pcl_flow *flow, int header);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_STRENGTH_H_
