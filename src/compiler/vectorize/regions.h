// Cuts a kernel at its barriers. A region runs for every work-item of the group, and says which comes next.
#ifndef PCL_COMPILER_VECTORIZE_REGIONS_H_
#define PCL_COMPILER_VECTORIZE_REGIONS_H_

#include "src/compiler/passes/unit.h"

// The memory behind the two PCL_SHARED_ parameters starts with these slots, an i32 each.
enum {
  PCL_NEXT_REGION_SLOT,  // the one after the barrier. Region 0 never is, so 0 means that the group is done.
  PCL_YIELDED_SLOT,      // not 0 if a work-item has yielded, which comes first
  PCL_FIRST_VALUE_SLOT,
};

typedef struct pcl_region {
  LLVMValueRef function;  // with the kernel's parameters
  bool follows_yield;
  bool *leads_to;  // by region
} pcl_region;

typedef struct pcl_regions {
  pcl_region *regions;
  int count;
  pcl_values shared;  // a null of the type of each value that the group shares, in order
} pcl_regions;

enum { PCL_SHARED_SLOT_SIZE = 8 };

static inline LLVMValueRef pcl_build_shared_slot(pcl_job *job, LLVMValueRef shared, int64_t slot) {
  return pcl_build_constant_offset(job, shared, slot * PCL_SHARED_SLOT_SIZE);
}

bool pcl_has_barrier(const pcl_unit *unit);

// The unit's function as one region, barriers and all.
pcl_regions pcl_whole_region(pcl_unit *unit);

// Without analysis, nothing is known to be shared and every work-item keeps its own values.
pcl_regions pcl_split_at_barriers(pcl_unit *unit, bool may_analyse);

#endif  // PCL_COMPILER_VECTORIZE_REGIONS_H_
