// What Clang notes on a kernel or a variable.
#ifndef PCL_COMPILER_SUPPORT_PROPERTIES_H_
#define PCL_COMPILER_SUPPORT_PROPERTIES_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

// The node of this kind, as a value; or NULL.
LLVMValueRef pcl_attached_metadata(pcl_job *job, LLVMValueRef global, const char *kind);

// Whether the local size must divide the global size; `otherwise` if the kernel does not say.
bool pcl_needs_uniform_groups(LLVMValueRef kernel, bool otherwise);
void pcl_require_uniform_groups(LLVMValueRef kernel);

#endif  // PCL_COMPILER_SUPPORT_PROPERTIES_H_
