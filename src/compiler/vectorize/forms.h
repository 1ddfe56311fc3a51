// The ways of running a kernel that are worth timing against each other.
#ifndef PCL_COMPILER_VECTORIZE_FORMS_H_
#define PCL_COMPILER_VECTORIZE_FORMS_H_

#include "src/compiler/vectorize/group_loops.h"

typedef struct pcl_form {
  int width;            // lanes in a register; 1 for scalar code
  int registers, rows;  // the most that a wide tile has; no registers for narrow tiles alone
  int dimensions[3];
  // How it departs from the first choice, which each region between barriers makes for itself.
  int doublings;
  bool swaps_rows;

  pcl_windows windows;
  bool speculates;
  bool is_serial;  // one lane, in which LLVM vectorises what it can of a single work-item
  bool tallies;
  bool is_whole_group;  // one tile is the group, so barriers cost nothing
  bool streams;
  bool wants_squares;  // lanes lie far apart in memory, so groups should not be long lines
} pcl_form;

enum { PCL_MAX_FORMS = 8 };

typedef struct pcl_forms {
  pcl_form forms[PCL_MAX_FORMS];  // the most promising first
  uint32_t count;
} pcl_forms;

pcl_form pcl_scalar_form(void);
pcl_form pcl_quick_form(pcl_unit *unit, LLVMValueRef function);
pcl_forms pcl_tuned_forms(pcl_unit *unit);

// What the kernel's form, which has lanes, means for one of its regions.
pcl_form pcl_region_form(pcl_unit *unit, LLVMValueRef region, const pcl_form *form);

// Fits a form to the size of the groups.
pcl_tiling pcl_tiling_for(const pcl_unit *unit, const pcl_form *form);

#endif  // PCL_COMPILER_VECTORIZE_FORMS_H_
