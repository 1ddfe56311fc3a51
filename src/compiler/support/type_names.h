// OpenCL C's names for LLVM's types.
#ifndef PCL_COMPILER_SUPPORT_TYPE_NAMES_H_
#define PCL_COMPILER_SUPPORT_TYPE_NAMES_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

// Of a number or a vector, such as "uchar4".
const char *pcl_number_type_name(pcl_job *job, LLVMTypeRef type, bool is_signed);

#endif  // PCL_COMPILER_SUPPORT_TYPE_NAMES_H_
