// Loads, or stores, of neighbouring elements that are best done together, like the fields of a struct.
#ifndef PCL_COMPILER_VECTORIZE_ACCESS_GROUPS_H_
#define PCL_COMPILER_VECTORIZE_ACCESS_GROUPS_H_

#include "src/compiler/vectorize/shapes.h"

enum { PCL_MAX_GROUP_LENGTH = 16 };

typedef struct pcl_access_group {
  LLVMValueRef members[PCL_MAX_GROUP_LENGTH];  // by position; a group of loads may have gaps
  int length;
  LLVMValueRef leader;  // where it is done: the first load or the last store
  LLVMValueRef base;
  int64_t offset;  // of the first position from `base`
  int element_size;
  unsigned alignment;  // of the first position
} pcl_access_group;

// Maps each plain access whose lanes have different addresses to its group.
pcl_map pcl_group_accesses(const pcl_shapes *shapes);

// A group of just that access.
pcl_access_group pcl_lone_access(const pcl_shapes *shapes, LLVMValueRef access);

// Whether a register's lanes, of `size` bytes, seem to cover one stretch of memory in some order. Only speed depends on
// it.
bool pcl_fills_registers(const pcl_shapes *shapes, const pcl_pattern *pattern, int size);

#endif  // PCL_COMPILER_VECTORIZE_ACCESS_GROUPS_H_
