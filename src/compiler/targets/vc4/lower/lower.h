// From the vectoriser's function to one that instruction selection takes.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_

#include "src/compiler/targets/vc4/lower/image.h"

// The target's `prepare`.
void pcl_qpu_prepare_kernel(pcl_unit *unit);

typedef struct pcl_qpu_lowered {
  // It has the types i1, i32 and float, no calls but of primitives, and no critical edge. Spills will follow the unit's
  // scratch memory. NULL if the unit keeps vectors that are no registers.
  LLVMValueRef function;
  pcl_qpu_image image;
  double work;  // for comparing the forms of one kernel
} pcl_qpu_lowered;

pcl_qpu_lowered pcl_qpu_lower(pcl_unit *unit, LLVMValueRef entry);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_
