// The memory of a program's program-scope variables.
#ifndef PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
#define PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_

#include "src/devices/cpu/variant.h"

typedef struct pcl_program_variables {
  void *memory;      // the owner gives it to pcl_free, also after a failure
  uint64_t address;  // aligned, for pcl_launch_header.variables
} pcl_program_variables;

// Allocates the table's variables, and runs the code of pcl_initialiser_kernel on them.
cl_int pcl_create_program_variables(const pcl_kernel_table *table, const pcl_cpu_variant *initialiser,
                                    pcl_program_variables *out);

#endif  // PCL_DEVICES_CPU_PROGRAM_VARIABLES_H_
