// What differs between the work-items of one thread, for as long as they all take the same branches.
#ifndef PCL_COMPILER_TARGETS_PTX_VARIATION_H_
#define PCL_COMPILER_TARGETS_PTX_VARIATION_H_

#include "src/compiler/support/flow.h"
#include "src/compiler/targets/ptx/steps.h"

// Where work-items that part at a branch can go, before they meet again.
typedef struct pcl_detour {
  bool *contains;  // for each node; NULL if they cannot part here
  int join;        // the flow's count if it is only the kernel's end
  int size;        // in instructions
  bool has_loop;
} pcl_detour;

typedef struct pcl_variation {
  const pcl_unit *unit;
  const pcl_ptx_form *form;
  pcl_flow flow;
  pcl_detour *detours;  // for each node
  pcl_map bits;
} pcl_variation;

// False if the form would break the kernel, as when work-items could part before a barrier.
bool pcl_find_variation(const pcl_unit *unit, const pcl_ptx_form *form, pcl_variation *out);

// The bits of a work-item's number on which the value depends. Work-items that agree in them share it.
unsigned pcl_variation_of(const pcl_variation *variation, LLVMValueRef value);

#endif  // PCL_COMPILER_TARGETS_PTX_VARIATION_H_
