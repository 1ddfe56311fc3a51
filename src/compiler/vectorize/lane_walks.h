// Loops in which each lane walks through its own stretch of memory, as along a row of a matrix.
#ifndef PCL_COMPILER_VECTORIZE_LANE_WALKS_H_
#define PCL_COMPILER_VECTORIZE_LANE_WALKS_H_

#include "src/compiler/vectorize/shapes.h"

// Unrolls them, so that several steps become one wide access for each lane and a transposition, in place of a gather
// for each step. Returns whether it changed the function.
bool pcl_unroll_lane_walks(const pcl_shapes *shapes);

#endif  // PCL_COMPILER_VECTORIZE_LANE_WALKS_H_
