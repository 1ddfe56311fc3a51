// SPIR-V 1.0 to 1.4, as docs/spir.md describes it.
#ifndef PCL_COMPILER_INTERMEDIATE_SPIRV_SPIRV_H_
#define PCL_COMPILER_INTERMEDIATE_SPIRV_SPIRV_H_

#include "src/compiler/compiler.h"
#include "src/compiler/support/job.h"

// Returns a portable module that has yet to be linked, or ends the job. A NULL `language` offers everything.
LLVMModuleRef pcl_read_spirv(pcl_job *job, const pcl_language *language, const pcl_source *source);

// Ends the job unless the module is well formed. Returns a pcl_specialization, not set, for each constant with an id.
pcl_bytes pcl_inspect_spirv(pcl_job *job, pcl_bytes module);

#endif  // PCL_COMPILER_INTERMEDIATE_SPIRV_SPIRV_H_
