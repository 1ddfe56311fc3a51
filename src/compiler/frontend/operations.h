// Clang's extensions can ask for operations that OpenCL C lacks, and that no target has to provide.
#ifndef PCL_COMPILER_FRONTEND_OPERATIONS_H_
#define PCL_COMPILER_FRONTEND_OPERATIONS_H_

#include "src/compiler/support/ir.h"

// Ends the job, naming the operation and the function that holds it, if code cannot be generated for `inst`.
void pcl_check_operation(pcl_job *job, LLVMValueRef inst, const char *function);

#endif  // PCL_COMPILER_FRONTEND_OPERATIONS_H_
