// Reading what Clang's SPIR target writes.
#ifndef PCL_COMPILER_FRONTEND_SPIR_H_
#define PCL_COMPILER_FRONTEND_SPIR_H_

#include <llvm-c/Core.h>

enum { PCL_SPIR_PRIVATE, PCL_SPIR_GLOBAL, PCL_SPIR_CONSTANT, PCL_SPIR_LOCAL };

// A function's name in the source, but for mangling. The body of each kernel is a function of its own.
const char *pcl_source_name(LLVMValueRef global);

// NULL if there is none. `index` is an LLVMAttributeIndex.
LLVMAttributeRef pcl_find_attribute(LLVMValueRef function, unsigned index, const char *name);

#endif  // PCL_COMPILER_FRONTEND_SPIR_H_
