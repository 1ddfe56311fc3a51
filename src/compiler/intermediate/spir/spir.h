// SPIR 1.2, and the bitcode that later versions of Clang make for the same targets.
#ifndef PCL_COMPILER_INTERMEDIATE_SPIR_SPIR_H_
#define PCL_COMPILER_INTERMEDIATE_SPIR_SPIR_H_

#include "src/compiler/compiler.h"
#include "src/compiler/support/job.h"

// Returns a portable module that has yet to be linked, or ends the job.
LLVMModuleRef pcl_read_spir(pcl_job *job, const pcl_language *language, pcl_bytes bitcode);

// Its steps. The first ends the job on damage that LLVM's reader would not survive.
void pcl_screen_bitcode(pcl_job *job, pcl_bytes bitcode);
// SPIR mangles some builtins' names differently, and passes handles as pointers and integers.
void pcl_adapt_spir_builtins(pcl_job *job, LLVMModuleRef module);
// Returns what pcl_add_kernel needs, and leaves the kernels as ordinary functions.
struct pcl_kernel_outline *pcl_outline_spir_kernels(pcl_job *job, LLVMModuleRef module, size_t *out_count);

#endif  // PCL_COMPILER_INTERMEDIATE_SPIR_SPIR_H_
