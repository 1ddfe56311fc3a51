// The calls that stay in the scalar kernel for the vectoriser to give a meaning.
#ifndef PCL_COMPILER_PASSES_PRIMITIVES_H_
#define PCL_COMPILER_PASSES_PRIMITIVES_H_

#include "src/compiler/passes/unit.h"

typedef enum pcl_id_kind {
  PCL_NO_ID,
  PCL_GLOBAL_ID,
  PCL_LOCAL_ID,
  PCL_GROUP_ID,
  PCL_LANE_ID,            // numbers the work-items that run at once; has only dimension 0
  PCL_SUB_GROUP_LANE_ID,  // likewise, within a sub-group
} pcl_id_kind;

typedef struct pcl_id {
  pcl_id_kind kind;
  int dimension;
} pcl_id;

// The kind is PCL_NO_ID for any other value.
pcl_id pcl_id_of(LLVMValueRef value);
LLVMValueRef pcl_build_id(pcl_unit *unit, pcl_id id);

// Numbers a group's work-items from 0 to below pcl_max_group_items.
LLVMValueRef pcl_build_item_index(pcl_unit *unit, LLVMValueRef block);
uint64_t pcl_max_group_items(const pcl_unit *unit);

// One dimension of an array in the launch header, as a constant if the variant fixes it.
#define PCL_BUILD_HEADER_FIELD(unit, block, field, dimension) \
  pcl_build_header_field((unit), (block), offsetof(pcl_launch_header, field), (dimension))
LLVMValueRef pcl_build_header_field(pcl_unit *unit, LLVMValueRef block, size_t offset, int dimension);

// The global id of the first work-item in the group with that id.
LLVMValueRef pcl_build_group_origin(pcl_unit *unit, LLVMValueRef block, LLVMValueRef group_id, int dimension);

// The extent of the group with that id, which is smaller than the local size at a ragged edge.
LLVMValueRef pcl_build_group_size(pcl_unit *unit, LLVMValueRef block, LLVMValueRef group_id, int dimension);

typedef enum pcl_barrier_kind {
  PCL_GROUP_BARRIER,
  PCL_YIELD,  // the rest of the group gets a turn, but nobody waits here
  PCL_SUB_GROUP_BARRIER,
} pcl_barrier_kind;

bool pcl_is_barrier_of(LLVMValueRef value, pcl_barrier_kind kind);
// Of the first two kinds, at which a kernel is cut into regions.
bool pcl_is_barrier(LLVMValueRef value);
void pcl_build_barrier(pcl_unit *unit, pcl_barrier_kind kind);

// A load of what cannot change between two barriers, and is always there to read.
bool pcl_is_invariant_load(pcl_unit *unit, LLVMValueRef value);

#endif  // PCL_COMPILER_PASSES_PRIMITIVES_H_
