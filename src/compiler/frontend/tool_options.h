// What the tools of src/base/tools.h need of a module.
#ifndef PCL_COMPILER_FRONTEND_TOOL_OPTIONS_H_
#define PCL_COMPILER_FRONTEND_TOOL_OPTIONS_H_

#include "src/compiler/compiler.h"
#include "src/compiler/frontend/options.h"

// Asks Clang for lines, or for all that a debugger needs. It knows the source by `path`, which is in `folder`.
pcl_words pcl_add_debug_arguments(pcl_job *job, pcl_words arguments, const pcl_source *source,
                                  const pcl_compile_options *options, const char *folder, const char *path);

// Makes each kernel remember the tools among its options, for pcl_describe_tools.
void pcl_note_tools(pcl_job *job, LLVMModuleRef module, const pcl_source *source, const pcl_compile_options *options);

void pcl_describe_tools(LLVMValueRef kernel, pcl_kernel_info *out);

#endif  // PCL_COMPILER_FRONTEND_TOOL_OPTIONS_H_
