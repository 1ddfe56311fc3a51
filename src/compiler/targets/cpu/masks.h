// Masks on a machine that has no registers for them.
#ifndef PCL_COMPILER_TARGETS_CPU_MASKS_H_
#define PCL_COMPILER_TARGETS_CPU_MASKS_H_

#include "src/compiler/passes/unit.h"

// Makes masks pass between blocks as 32-bit lanes. LLVM would pack and unpack them each time. Run it last.
void pcl_widen_masks(pcl_unit *unit, LLVMValueRef function);

// Tests for all or none of a mask's lanes by folding it in halves. For 32-bit ARM, LLVM would fetch each lane's bit.
void pcl_fold_mask_tests(pcl_job *job, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_CPU_MASKS_H_
