// The memory of a program's program-scope variables.
#ifndef PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
#define PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_

#include "src/devices/common/code.h"

typedef struct pcl_program_variables {
  void *memory;      // the owner gives it to pcl_free, also after a failure
  uint64_t address;  // aligned, for pcl_launch_header.variables
} pcl_program_variables;

// Allocates the variables, if the module has any, and gives them their initial values. `carried` may be empty.
cl_int pcl_create_program_variables(const pcl_kernel_table *table, const pcl_code_origin *origin, pcl_bytes carried,
                                    pcl_program_variables *out, pcl_text *log);

#endif  // PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
