// The variants that an object carries for the CPU.
#ifndef PCL_TOOLS_CC_CPU_CODE_H_
#define PCL_TOOLS_CC_CPU_CODE_H_

#include "tools/cc/input.h"

typedef struct cpu_code {
  pcl_text variants;  // for pcl_precompiled.cpu
  pcl_text pieces;    // an array of pcl_bytes, for pcl_object_contents
} cpu_code;

cpu_code make_cpu_code(const input *in, const pcl_module *module);

// Prints the report of -cl-portablecl-explain, for the highest level and each kernel's first specialisation.
void explain_cpu_code(const input *in, const pcl_module *module);

#endif  // PCL_TOOLS_CC_CPU_CODE_H_
