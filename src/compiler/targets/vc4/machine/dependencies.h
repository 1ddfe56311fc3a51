// The order that a block's ops must keep, and which of them are urgent.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_DEPENDENCIES_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_DEPENDENCIES_H_

#include "src/compiler/targets/vc4/machine/liveness.h"

typedef struct pcl_qpu_edge {
  int to;
  int gap;      // instructions that it must come later by: 0 or 1
  int latency;  // and those after which it will not stall
} pcl_qpu_edge;

// By position. Every edge leads to a later one.
typedef struct pcl_qpu_node {
  PCL_LIST_OF(pcl_qpu_edge) edges;
  int waits_for;
  int height;  // the longest way from here to the block's end

  // For the scheduler.
  int earliest, unstalled;
  bool is_done;
} pcl_qpu_node;

typedef PCL_LIST_OF(int) pcl_qpu_positions;

// Also shares the requests out between the TMUs. Fills `uses`, by a value's number, for the values in `ranges`.
pcl_qpu_node *pcl_qpu_find_dependencies(pcl_job *job, pcl_qpu_block *block, const pcl_qpu_ranges *ranges,
                                        pcl_qpu_positions *uses);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_DEPENDENCIES_H_
