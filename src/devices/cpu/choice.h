// Which of a kernel's variants a launch runs, and which are kept, as tuning.h directs.
#ifndef PCL_DEVICES_CPU_CHOICE_H_
#define PCL_DEVICES_CPU_CHOICE_H_

#include "src/devices/cpu/executable.h"

// Sets launch->code to a pcl_cpu_variant, which is kept until pcl_cpu_retire.
cl_int pcl_cpu_prepare(pcl_launch *launch, pcl_text *log);

// Between two parts of a launch: counts its time so far towards a tuned variant, and changes to one that is ready.
// If the last part `was_far_slower` than expected, a variant on trial loses at once.
void pcl_cpu_improve(pcl_launch *launch, bool was_far_slower);

// Whether the launch's code is tuned and has won its trial, or can have no rival.
bool pcl_cpu_is_proven(const pcl_launch *launch);

// Gives the variant back, and learns from launch->busy_ns. If that is zero, the next timed launch stands for this one.
void pcl_cpu_retire(pcl_launch *launch);

static inline uint64_t pcl_cpu_arena_size(const pcl_launch *launch, const pcl_cpu_variant *variant) {
  return launch->local_arguments_size + variant->scratch_size + variant->stack_size;
}

#endif  // PCL_DEVICES_CPU_CHOICE_H_
