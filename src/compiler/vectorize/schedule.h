// Partial linearisation (Moll and Hack, 2018): the path that a tile takes through a function when its lanes may
// branch apart. Nodes run in the flow's order; lanes that branch ahead wait there until the tile arrives.
#ifndef PCL_COMPILER_VECTORIZE_SCHEDULE_H_
#define PCL_COMPILER_VECTORIZE_SCHEDULE_H_

#include "src/compiler/support/flow.h"

// Sorted, and never changed once made.
typedef struct pcl_node_set {
  const int *nodes;
  int count;
} pcl_node_set;

typedef struct pcl_step {
  // Set by the caller.
  bool diverges;  // the lanes may disagree on the branch that ends the node
  bool is_cheap;  // running it with no live lane is harmless, and quicker than testing for that

  pcl_node_set waiting;    // the later nodes at which lanes may be waiting while this one runs
  bool is_awaited;         // lanes may wait here
  bool is_divergent_join;  // lanes may arrive by different edges, or in different iterations
  bool loop_diverges;      // for a header: lanes may leave at different times
  int mask_source;         // the node that has the same live lanes, or PCL_NO_NODE for all of the tile's
  int skip;                // where to go if no lane is live; PCL_NO_NODE if that is not tested
  int next[2];             // where the tile goes for each successor
} pcl_step;

// The function has one exit, and its loops have a preheader, one latch and exits that only they reach.
void pcl_schedule(pcl_job *job, const pcl_flow *flow, pcl_step *steps);

bool pcl_set_contains(pcl_node_set set, int node);

#endif  // PCL_COMPILER_VECTORIZE_SCHEDULE_H_
