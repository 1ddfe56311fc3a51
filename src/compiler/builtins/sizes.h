// The library is compiled once, with a size_t of 64 bits. These fit it to a module whose size_t has 32.
#ifndef PCL_COMPILER_BUILTINS_SIZES_H_
#define PCL_COMPILER_BUILTINS_SIZES_H_

#include "src/compiler/support/job.h"

bool pcl_has_narrow_sizes(LLVMModuleRef module);

// Defines `function` as a call of `callee`. Returns false unless their types differ only in the width of sizes.
bool pcl_define_with_other_sizes(pcl_job *job, LLVMValueRef function, LLVMValueRef callee);

// Gives get_global_id and its kin, which `library` only declares, the types that the program declares them with.
void pcl_narrow_work_item_queries(pcl_job *job, LLVMModuleRef library);

#endif  // PCL_COMPILER_BUILTINS_SIZES_H_
