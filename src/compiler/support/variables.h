// The program-scope variables that all of a program's kernels share, and so cannot each have a copy of.
#ifndef PCL_COMPILER_SUPPORT_VARIABLES_H_
#define PCL_COMPILER_SUPPORT_VARIABLES_H_

#include "src/compiler/support/ir.h"

typedef struct pcl_shared_variables {
  pcl_values variables;
  uint64_t *offsets;
  uint64_t size, alignment;
} pcl_shared_variables;

// Lays out the writable variables of a whole program, and with them the constants that point or are pointed to.
// Function bodies play no part, so they need not be loaded.
pcl_shared_variables pcl_lay_out_variables(pcl_job *job, LLVMModuleRef program);

// Whether the address of a variable is part of the constant.
bool pcl_holds_address(LLVMValueRef constant);

#endif  // PCL_COMPILER_SUPPORT_VARIABLES_H_
