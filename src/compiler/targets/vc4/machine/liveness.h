// Which values are live where.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_LIVENESS_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_LIVENESS_H_

#include "src/compiler/targets/vc4/machine/function.h"

// Finds the global values, and each block's sets of them. The sources of a block's copies are live out of it.
void pcl_qpu_find_liveness(pcl_qpu_function *function);

static inline bool pcl_qpu_is_in(const uint64_t *set, const pcl_qpu_value *value) {
  return value->global != PCL_QPU_NONE && set[value->global / 64] >> value->global % 64 & 1;
}

// Replaces the list's items with the members of the set.
void pcl_qpu_list_members(const pcl_qpu_function *function, const uint64_t *set, pcl_qpu_values *out);

// Positions count a block's ops. These arrays are by a value's number, and hold for the block last given.
typedef struct pcl_qpu_ranges {
  int *start;  // of its definition; -1 for a phi or a value from another block
  int *end;    // of its last use, or the number of ops if it is live out
  pcl_qpu_values values;
} pcl_qpu_ranges;

// Starts as zeros, and serves while the function gains no value that it is asked about.
void pcl_qpu_find_ranges(const pcl_qpu_function *function, const pcl_qpu_block *block, pcl_qpu_ranges *ranges);

// For each position, how many of the values that `counts` accepts are live after the op before it; or all, if that
// is NULL. There is one more entry than ops.
int *pcl_qpu_find_pressure(pcl_job *job, const pcl_qpu_block *block, const pcl_qpu_ranges *ranges,
                           bool (*counts)(const pcl_qpu_value *value));

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_LIVENESS_H_
