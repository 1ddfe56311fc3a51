// Cuts a kernel at its barriers. A region runs for every work-item of the group, and says which comes next.
#ifndef PCL_COMPILER_VECTORIZE_REGIONS_H_
#define PCL_COMPILER_VECTORIZE_REGIONS_H_

#include "src/compiler/passes/unit.h"

// The memory behind the two PCL_SHARED_ parameters starts with the number of the next region, an i32. Region 0, the
// kernel's start, never comes next, so 0 means that the group is done.
typedef struct pcl_region {
  LLVMValueRef function;  // with the kernel's parameters
  bool *leads_to;         // by region
} pcl_region;

typedef struct pcl_regions {
  pcl_region *regions;
  int count;
  pcl_values shared;  // a null of the type of each value that the group shares, in order
} pcl_regions;

enum { PCL_SHARED_SLOT_SIZE = 8 };

bool pcl_has_barrier(pcl_unit *unit);

// The unit's function as one region, barriers and all.
pcl_regions pcl_whole_region(pcl_unit *unit);

// Without lanes, nothing is known to be shared and every work-item keeps its own values.
pcl_regions pcl_split_at_barriers(pcl_unit *unit, bool has_lanes);

#endif  // PCL_COMPILER_VECTORIZE_REGIONS_H_
