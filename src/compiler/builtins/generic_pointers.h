// to_global, to_local and to_private. All address spaces are one flat memory, so an address does not say which it is
// in.
#ifndef PCL_COMPILER_BUILTINS_GENERIC_POINTERS_H_
#define PCL_COMPILER_BUILTINS_GENERIC_POINTERS_H_

#include "src/compiler/support/job.h"

// In a module that calls them, makes every generic pointer carry its address space in its top bits, and replaces the
// calls with tests of those bits. Other modules are left alone. The builtins must be linked already.
// Pointers must have 64 bits; pcl_locate_pointers serves the rest.
void pcl_lower_address_space_queries(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_BUILTINS_GENERIC_POINTERS_H_
