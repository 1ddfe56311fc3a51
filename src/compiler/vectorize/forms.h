// The ways of running a kernel that are worth timing against each other.
#ifndef PCL_COMPILER_VECTORIZE_FORMS_H_
#define PCL_COMPILER_VECTORIZE_FORMS_H_

#include "src/compiler/vectorize/tilings.h"

enum { PCL_MAX_FORMS = 8 };

typedef struct pcl_forms {
  pcl_form forms[PCL_MAX_FORMS];  // the most promising first
  uint32_t count;
} pcl_forms;

pcl_form pcl_scalar_form(void);
pcl_form pcl_one_register_form(pcl_unit *unit, LLVMValueRef function);
pcl_form pcl_quick_form(pcl_unit *unit);
pcl_forms pcl_tuned_forms(pcl_unit *unit);

// What the kernel's form, which has lanes, means for one of its regions.
pcl_form pcl_region_form(pcl_unit *unit, LLVMValueRef region, const pcl_form *form);

#endif  // PCL_COMPILER_VECTORIZE_FORMS_H_
