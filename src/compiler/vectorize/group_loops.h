// Builds the function that runs work-groups: a loop over groups, their regions, and each region's tiles.
#ifndef PCL_COMPILER_VECTORIZE_GROUP_LOOPS_H_
#define PCL_COMPILER_VECTORIZE_GROUP_LOOPS_H_

#include "src/compiler/vectorize/regions.h"
#include "src/compiler/vectorize/tile.h"

// A region runs in `wide` tiles. Where one does not fit or gives up, `narrow` ones, of one register, cover its place.
typedef struct pcl_tiling {
  pcl_tile wide, narrow;
  bool streams;
} pcl_tiling;

// Makes the unit's function run a whole sub-group, in that tile, so that a cut at a yield keeps its lanes together.
void pcl_widen_to_sub_group(pcl_unit *unit, const pcl_tile *tile);

enum {
  PCL_ENTRY_BLOCK,
  PCL_ENTRY_FIRST_GROUP,
  PCL_ENTRY_END_GROUP,
  PCL_ENTRY_LOCAL_MEMORY,
  PCL_ENTRY_SCRATCH,
  PCL_ENTRY_PARAMETERS
};

// Returns a pcl_kernel_entry of that name. `tilings` has one for each region.
LLVMValueRef pcl_build_group_loops(pcl_unit *unit, const char *name, const pcl_regions *regions,
                                   const pcl_tiling *tilings);

#endif  // PCL_COMPILER_VECTORIZE_GROUP_LOOPS_H_
