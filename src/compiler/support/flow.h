// A function's reachable blocks in an order in which every loop, and all that a block dominates, is one range.
#ifndef PCL_COMPILER_SUPPORT_FLOW_H_
#define PCL_COMPILER_SUPPORT_FLOW_H_

#include "src/compiler/support/ir.h"

enum { PCL_NO_NODE = -1 };

typedef struct pcl_node {
  LLVMBasicBlockRef block;
  int *successors, successor_count;
  // The nearest dominator, except that what follows a loop hangs from the loop's header, after its body.
  int parent;
  int subtree_end;
  int loop;  // the header of the innermost loop around this node, or the node itself
  // For a header:
  int outer_loop, loop_end;
} pcl_node;

typedef struct pcl_flow {
  pcl_node *nodes;
  int count;
  bool is_reducible;  // only edges to a loop's header go backwards
  pcl_map by_block;
} pcl_flow;

pcl_flow pcl_analyse_flow(pcl_job *job, LLVMValueRef function);

// PCL_NO_NODE for an unreachable block.
int pcl_node_of(const pcl_flow *flow, LLVMBasicBlockRef block);

static inline bool pcl_is_header(const pcl_flow *flow, int node) { return flow->nodes[node].loop == node; }

static inline bool pcl_loop_contains(const pcl_flow *flow, int header, int node) {
  return header <= node && node < flow->nodes[header].loop_end;
}

// Whether `value` is computed inside the loop.
bool pcl_loop_defines(const pcl_flow *flow, int header, LLVMValueRef value);

int pcl_loop_depth(const pcl_flow *flow, int node);

// The instructions of the nodes [first, end), in order.
pcl_values pcl_instructions_in(pcl_job *job, const pcl_flow *flow, int first, int end);

// For a phi in a header that adds the same amount in every iteration: its first value, and the add or the
// getelementptr that steps it. `step` is NULL for another phi.
typedef struct pcl_induction {
  LLVMValueRef start, step;
} pcl_induction;
pcl_induction pcl_find_induction(const pcl_flow *flow, int header, LLVMValueRef phi);

// Replaces the phi by its first value plus a counter from zero, which has the type of the step's amount.
void pcl_separate_counter(pcl_job *job, LLVMValueRef phi, pcl_induction induction);

#endif  // PCL_COMPILER_SUPPORT_FLOW_H_
