// The values that live across barriers, and how each gets there.
#ifndef PCL_COMPILER_VECTORIZE_CROSSINGS_H_
#define PCL_COMPILER_VECTORIZE_CROSSINGS_H_

#include "src/compiler/vectorize/shapes.h"

typedef enum pcl_carriage {
  PCL_RECOMPUTED,  // from its operands, which cross too
  PCL_SHARED,      // kept once for the group
  PCL_SAVED,       // kept for each work-item
} pcl_carriage;

typedef struct pcl_crossing {
  LLVMValueRef value;
  pcl_carriage carriage;
  bool *is_live;  // by region, at its start
} pcl_crossing;

typedef struct pcl_crossings {
  pcl_crossing *items;  // operands before what is recomputed from them
  int count;
} pcl_crossings;

// Turns `i = start; i += step` in a loop with a barrier into `start + shared counter`, which can be recomputed.
void pcl_share_inductions(pcl_unit *unit);

// `starts` has each region's first block. `shapes` may be NULL, and then nothing is shared.
pcl_crossings pcl_find_crossings(pcl_unit *unit, const pcl_flow *flow, const pcl_shapes *shapes,
                                 const LLVMBasicBlockRef *starts, int region_count);

#endif  // PCL_COMPILER_VECTORIZE_CROSSINGS_H_
