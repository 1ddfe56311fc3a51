// Keeps a kernel's variables where a debugger can find them.
//
// The vectoriser knows nothing of debugging information but lines. So each work-item gets a table of its variables'
// addresses, and the code notes whose table is current. The descriptions, added last, all lead through that note.
#ifndef PCL_COMPILER_PASSES_DEBUG_VARIABLES_H_
#define PCL_COMPILER_PASSES_DEBUG_VARIABLES_H_

#include "src/compiler/passes/unit.h"

// After inlining, while every variable is still in memory.
void pcl_pin_variables(pcl_unit *unit);

// On the finished function, which is not to be optimised.
void pcl_describe_variables(pcl_unit *unit, LLVMValueRef entry);

#endif  // PCL_COMPILER_PASSES_DEBUG_VARIABLES_H_
