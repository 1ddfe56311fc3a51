// From one kernel of a portable module to an object file.
#ifndef PCL_COMPILER_TARGETS_CPU_GENERATE_H_
#define PCL_COMPILER_TARGETS_CPU_GENERATE_H_

#include "src/compiler/compiler.h"
#include "src/compiler/support/job.h"
#include "src/compiler/targets/cpu/platform.h"

// The object's one exported symbol, a pcl_kernel_entry.
#define PCL_ENTRY_SYMBOL "pcl_entry"

// See pcl_compiler.generate_cpu.
cl_int pcl_generate_cpu(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log);

typedef struct pcl_cpu_request {
  const pcl_cpu_platform *platform;
  pcl_cpu_level level;  // one of the platform's
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  const pcl_variant *variant;
} pcl_cpu_request;

// A finished module whose one external function is `symbol`. Modules for one platform may be linked together, whatever
// their levels. Sets all of *out but the object and the stack's size.
LLVMModuleRef pcl_lower_for_cpu(pcl_job *job, const pcl_cpu_request *request, const char *symbol, pcl_code *out);

// Spoils the module. The object is in the job's memory, and the stack's size is that of the job's largest frame so far.
pcl_bytes pcl_emit_for_cpu(pcl_job *job, const pcl_cpu_platform *platform, LLVMModuleRef module,
                           uint64_t *out_stack_size);

#endif  // PCL_COMPILER_TARGETS_CPU_GENERATE_H_
