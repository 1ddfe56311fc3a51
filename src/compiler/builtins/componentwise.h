// Vector builtins are made when a kernel needs them, which keeps tens of thousands of overloads out of the library.
#ifndef PCL_COMPILER_BUILTINS_COMPONENTWISE_H_
#define PCL_COMPILER_BUILTINS_COMPONENTWISE_H_

#include "src/compiler/support/job.h"

// Gives the declaration `function`, which has its mangled name, a body that calls `scalar` on each component. Scalar
// arguments go to every call, and a pointer to a vector becomes a pointer to its component.
void pcl_define_componentwise(pcl_job *job, LLVMValueRef function, LLVMValueRef scalar, unsigned register_width);

#endif  // PCL_COMPILER_BUILTINS_COMPONENTWISE_H_
