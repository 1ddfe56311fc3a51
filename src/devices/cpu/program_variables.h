// The memory of a program's program-scope variables.
#ifndef PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
#define PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_

#include "src/compiler/compiler.h"

typedef struct pcl_program_variables {
  void *memory;      // the owner gives it to pcl_free, also after a failure
  uint64_t address;  // aligned, for pcl_launch_header.variables
} pcl_program_variables;

// Allocates the variables, if the module has any, and gives them their initial values.
cl_int pcl_create_program_variables(pcl_module module, pcl_cpu_level level, pcl_program_variables *out, pcl_text *log);

#endif  // PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
