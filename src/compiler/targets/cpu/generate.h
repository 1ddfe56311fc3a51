// From one kernel of a portable module to an object file for this machine.
#ifndef PCL_COMPILER_TARGETS_CPU_GENERATE_H_
#define PCL_COMPILER_TARGETS_CPU_GENERATE_H_

#include "src/compiler/compiler.h"

// The object's one exported symbol, a pcl_kernel_entry.
#define PCL_ENTRY_SYMBOL "pcl_entry"

// See pcl_compiler.generate_cpu.
cl_int pcl_generate_cpu(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log);

#endif  // PCL_COMPILER_TARGETS_CPU_GENERATE_H_
