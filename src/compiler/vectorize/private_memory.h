// Gives each work-item its own copy of the private arrays, in scratch memory.
#ifndef PCL_COMPILER_VECTORIZE_PRIVATE_MEMORY_H_
#define PCL_COMPILER_VECTORIZE_PRIVATE_MEMORY_H_

#include "src/compiler/passes/unit.h"

// Replaces every alloca of the unit's function. There is a copy for each of a tile's `lanes`, or, if that is 0, for
// each work-item of the group. Copies are interleaved where possible, so that one index is one contiguous access.
void pcl_place_private_memory(pcl_unit *unit, int lanes);

#endif  // PCL_COMPILER_VECTORIZE_PRIVATE_MEMORY_H_
