// Programs that come as SPIR-V or SPIR, and what the build's options do to them.
#ifndef PCL_COMPILER_FRONTEND_INTERMEDIATE_H_
#define PCL_COMPILER_FRONTEND_INTERMEDIATE_H_

#include "src/compiler/compiler.h"
#include "src/compiler/frontend/options.h"

// The source's options, less those that only say that it is SPIR.
const char *pcl_options_of(pcl_job *job, const pcl_source *source);

// Stands in for Clang.
LLVMModuleRef pcl_read_intermediate(pcl_job *job, const pcl_language *language, const pcl_source *source,
                                    const pcl_compile_options *options);

// See pcl_compiler.inspect.
cl_int pcl_inspect_intermediate(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);

#endif  // PCL_COMPILER_FRONTEND_INTERMEDIATE_H_
