// A program as the CPU device keeps it: its variables, and the variants of each kernel.
#ifndef PCL_DEVICES_CPU_EXECUTABLE_H_
#define PCL_DEVICES_CPU_EXECUTABLE_H_

#include "src/devices/common/tuning.h"
#include "src/devices/cpu/estimate.h"
#include "src/devices/cpu/program_variables.h"
#include "src/devices/cpu/variant.h"

// All under pcl_lock_of(the kernel).
typedef struct pcl_cpu_kernel {
  pcl_cpu_variant *linked;  // precompiled: a chain that serves every launch, so that none needs a quick variant
  pcl_cpu_variant *quick[PCL_MAX_QUICK_VARIANTS];
  uint32_t quick_count;
  pcl_cpu_variant *best, *candidate;  // tuned, both for tuning.steady
  bool is_compiling;
  bool has_asked_cache;  // for a result of tuning, in this round
  pcl_tuning tuning;
  pcl_estimate estimate;
} pcl_cpu_kernel;

typedef struct pcl_cpu_executable {
  pcl_executable base;
  pcl_code_origin origin;  // without bitcode if it was precompiled
  pcl_bytes late_bitcode;  // is then made for the first tuned compile; under pcl_lock_of(the executable)
  atomic_bool is_final;    // there is no compiler or no source, so it is never tuned
  pcl_bytes carried;  // the module's code if that suits, or our own once exported; under pcl_lock_of(the executable)
  pcl_program_variables variables;
  pcl_cpu_kernel kernels[];  // as in the kernel table
} pcl_cpu_executable;

// See pcl_device_ops.load.
cl_int pcl_cpu_executable_create(pcl_module module, pcl_cpu_level level, pcl_executable **out, pcl_text *log);

// See pcl_device_ops.export_code.
cl_int pcl_cpu_export_code(pcl_executable *base, pcl_bytes *out);

static inline bool pcl_cpu_is_final(pcl_cpu_executable *executable) {
  return atomic_load_explicit(&executable->is_final, memory_order_relaxed);
}

static inline pcl_cpu_executable *pcl_cpu_executable_of(const pcl_launch *launch) {
  return (pcl_cpu_executable *)launch->executable;
}

static inline pcl_cpu_kernel *pcl_cpu_kernel_of(const pcl_launch *launch) {
  return &pcl_cpu_executable_of(launch)->kernels[launch->kernel - launch->executable->module.table->kernels];
}

#endif  // PCL_DEVICES_CPU_EXECUTABLE_H_
