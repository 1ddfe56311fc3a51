// The OpenCL C builtins, as bitcode inside the library.
#ifndef PCL_COMPILER_BUILTINS_BUILTINS_H_
#define PCL_COMPILER_BUILTINS_BUILTINS_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

// Where a scalar takes a whole register, a function without branches serves a vector of `register_width` as it is.
// Calls of this name, which do nothing, give its operands and its result the types that it expects.
#define PCL_RETYPE "pcl.retype"

// Whether a program may call a function of this (mangled) name without defining it.
bool pcl_is_builtin(const char *name);

// Defines each builtin that `module` calls, with internal linkage, down to the primitives that the passes lower.
// The module still has the frontend's triple and calling conventions. What the folder library/flavours/`flavour`
// defines takes the place of the common functions; NULL asks for those alone. See PCL_RETYPE for `register_width`,
// which may be 0.
void pcl_link_builtins(pcl_job *job, LLVMModuleRef module, const char *flavour, uint64_t max_group_size,
                       unsigned register_width);

#endif  // PCL_COMPILER_BUILTINS_BUILTINS_H_
