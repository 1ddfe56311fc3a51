// From the vectoriser's function to one that instruction selection takes.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_

#include "src/compiler/targets/vc4/lower/image.h"

// The target's `prepare`.
void pcl_qpu_prepare_kernel(pcl_unit *unit);

// The result has the types i1, i32 and float, no calls but of primitives, and no critical edge. Spills will follow the
// unit's scratch memory.
LLVMValueRef pcl_qpu_lower(pcl_unit *unit, LLVMValueRef entry, pcl_qpu_image *out_image);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_LOWER_H_
