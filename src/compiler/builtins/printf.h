// printf, lowered to a call of the host's.
#ifndef PCL_COMPILER_BUILTINS_PRINTF_H_
#define PCL_COMPILER_BUILTINS_PRINTF_H_

#include "src/compiler/support/ir.h"

// Ends the job if one of them has the wrong type.
pcl_values pcl_printf_calls(pcl_job *job, LLVMModuleRef module);

// Replaces each call of printf with one of pcl_host_printf, packing the arguments as src/base/printf.h says.
void pcl_lower_printf(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_BUILTINS_PRINTF_H_
