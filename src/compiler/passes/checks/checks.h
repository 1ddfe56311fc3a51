// Makes a kernel check itself.
//
// Every check is made before any optimisation, in a branch around each access, and the runtime follows the accesses to
// shared memory. Bounds checks alone come after optimisation, which so goes as it would without them. Each is one
// primitive that ends the whole run of groups if it fails, and so needs no mask.
#ifndef PCL_COMPILER_PASSES_CHECKS_CHECKS_H_
#define PCL_COMPILER_PASSES_CHECKS_CHECKS_H_

#include "src/compiler/passes/unit.h"

// The steps, in this order, for a unit with one of the PCL_CHECKING_TOOLS.

// Before the builtins are linked, while the module holds only what the user wrote.
void pcl_begin_checks(pcl_unit *unit);
// After inlining, and before anything else.
void pcl_check_early(pcl_unit *unit);
// When the scalar kernel is otherwise done.
void pcl_check_late(pcl_unit *unit);

// The primitive passes if index + bias is below count, without signs.
enum {
  PCL_CHECKED_INDEX,
  PCL_CHECKED_BIAS,
  PCL_CHECKED_COUNT,
  PCL_CHECKED_OBJECT,
  PCL_CHECKED_SITE,
  PCL_CHECKED_HOLDS
};

#define PCL_BOUNDS_CHECK "pcl.check"

static inline bool pcl_is_bounds_check(const pcl_unit *unit, LLVMValueRef inst) {
  return unit->checker && pcl_calls(inst, PCL_BOUNDS_CHECK);
}

// Moves each primitive up its block as far as its operands allow, so that no load depends on one that follows a load
// from the same base. Of a run of neighbouring indices, only the two ends stay.
void pcl_hoist_checks(pcl_unit *unit, LLVMValueRef function);

// Tells the runtime that the primitive has failed for a work-item.
void pcl_build_bounds_report(pcl_unit *unit, LLVMValueRef block, const LLVMValueRef *group_id,
                             const LLVMValueRef *local_id, LLVMValueRef site, LLVMValueRef object, LLVMValueRef index);

#endif  // PCL_COMPILER_PASSES_CHECKS_CHECKS_H_
