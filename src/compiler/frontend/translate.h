// From OpenCL C to a portable module.
#ifndef PCL_COMPILER_FRONTEND_TRANSLATE_H_
#define PCL_COMPILER_FRONTEND_TRANSLATE_H_

#include "src/compiler/compiler.h"
#include "src/compiler/frontend/options.h"

// Logs Clang's diagnostics, and ends the job if one is an error.
LLVMModuleRef pcl_translate(pcl_job *job, const pcl_language *language, const pcl_source *source,
                            const pcl_compile_options *options);

#endif  // PCL_COMPILER_FRONTEND_TRANSLATE_H_
