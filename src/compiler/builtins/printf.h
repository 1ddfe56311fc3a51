// printf, lowered to a call of the host's.
#ifndef PCL_COMPILER_BUILTINS_PRINTF_H_
#define PCL_COMPILER_BUILTINS_PRINTF_H_

#include "src/compiler/support/job.h"

// Replaces each call of printf with `int pcl_host_printf(const char *format, const void *arguments, uint32_t size)`.
// The arguments are packed in order, each at a multiple of 8 bytes: scalars as C's varargs promote them, pointers as
// 64-bit addresses, and vectors with their own element type, three elements taking the room of four.
void pcl_lower_printf(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_BUILTINS_PRINTF_H_
