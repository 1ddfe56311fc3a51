// The machine code of a program's kernels: compiling, choosing and unloading variants as tuning.h directs.
#ifndef PCL_DEVICES_CPU_EXECUTABLE_H_
#define PCL_DEVICES_CPU_EXECUTABLE_H_

#include <stdint.h>

#include "src/devices/cpu/variant.h"
#include "src/devices/device.h"

enum { PCL_BRIEF_NS = 8 * 1000 };  // up to here, other threads would cost about what they save

// See pcl_device_ops.load.
cl_int pcl_cpu_executable_create(pcl_module module, pcl_cpu_level level, pcl_executable **out, pcl_text *log);

// See pcl_device_ops.export_code.
cl_int pcl_cpu_export_code(pcl_executable *base, pcl_bytes *out);

// Sets launch->code to a pcl_cpu_variant, which is kept until pcl_cpu_retire.
cl_int pcl_cpu_prepare(pcl_launch *launch, pcl_text *log);

// Between two parts of a launch: counts its time so far towards a tuned variant, and changes to one that is ready.
// If the last part `was_far_slower` than expected, a variant on trial loses at once.
void pcl_cpu_improve(pcl_launch *launch, bool was_far_slower);

// Whether the launch's code is tuned and has won its trial.
bool pcl_cpu_is_proven(const pcl_launch *launch);

static inline uint64_t pcl_cpu_arena_size(const pcl_launch *launch, const pcl_cpu_variant *variant) {
  return launch->local_arguments_size + variant->scratch_size + variant->stack_size;
}

// Whether the kernel has been timed so lately that this launch need not be.
bool pcl_cpu_is_freshly_timed(const pcl_launch *launch);

// Gives the variant back, and learns from launch->busy_ns. If that is zero, the next timed launch stands for this one.
void pcl_cpu_retire(pcl_launch *launch);

// The processor time expected of a launch with so many work-items, or UINT64_MAX if none near that size has run.
uint64_t pcl_cpu_expected_ns(const pcl_launch *launch, uint64_t items);

#endif  // PCL_DEVICES_CPU_EXECUTABLE_H_
