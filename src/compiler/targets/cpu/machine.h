// The processor that code is made for.
#ifndef PCL_COMPILER_TARGETS_CPU_MACHINE_H_
#define PCL_COMPILER_TARGETS_CPU_MACHINE_H_

#include "src/compiler/passes/unit.h"

// This machine, with no more than `level` allows. The target lasts as long as the job.
pcl_target pcl_open_cpu_target(pcl_job *job, pcl_cpu_level level, bool is_tuned);

// Lets the code generator use the whole of the widest registers in `function`.
void pcl_use_wide_registers(const pcl_unit *unit, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_CPU_MACHINE_H_
