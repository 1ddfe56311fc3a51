// A sub-group is the PCL_SUB_GROUP_SIZE lanes of one register, which may be several of the machine's.
#ifndef PCL_COMPILER_PASSES_SUB_GROUPS_H_
#define PCL_COMPILER_PASSES_SUB_GROUPS_H_

#include "src/compiler/passes/unit.h"

#define PCL_SUB_GROUP_LANE_PRIMITIVE "pcl.sub_group.lane"
#define PCL_SUB_GROUP_BARRIER_PRIMITIVE "pcl.sub_group.barrier"

// What the lanes of a sub-group do together.
typedef enum pcl_exchange {
  PCL_NO_EXCHANGE,
  PCL_BALLOT,     // (predicate): a bit for each live lane where it is not zero
  PCL_SHUFFLE,    // (x, lane): x in that lane, live or not
  PCL_FILL_IDLE,  // (x, filling): idle lanes take the filling, and compute with it until the block ends
} pcl_exchange;

pcl_exchange pcl_exchange_of(LLVMValueRef inst);

// After inlining: sets the unit's has_sub_groups and is_flat.
void pcl_find_sub_groups(pcl_unit *unit);

#endif  // PCL_COMPILER_PASSES_SUB_GROUPS_H_
