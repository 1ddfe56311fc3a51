// The processor that code is made for.
#ifndef PCL_COMPILER_TARGETS_CPU_MACHINE_H_
#define PCL_COMPILER_TARGETS_CPU_MACHINE_H_

#include "src/compiler/passes/unit.h"
#include "src/compiler/targets/cpu/platform.h"

// One of the platform's levels, whatever this machine is. The target lasts as long as the job.
pcl_target pcl_open_platform_target(pcl_job *job, const pcl_cpu_platform *platform, pcl_cpu_level level, bool is_tuned);

// This machine, with no more than `level` allows.
pcl_target pcl_open_cpu_target(pcl_job *job, pcl_cpu_level level, bool is_tuned);

// The PCL_LACKS_ bits of expand_arithmetic.h.
unsigned pcl_lacking_arithmetic(const pcl_cpu_platform *platform, pcl_cpu_level level);

// Gives the function what the system's conventions ask for, and the unit's instruction set even in another's module.
void pcl_fit_to_platform(const pcl_unit *unit, const pcl_cpu_platform *platform, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_CPU_MACHINE_H_
