// The instruction sets that code is made for, and which of them this machine runs.
#ifndef PCL_BASE_CPU_LEVEL_H_
#define PCL_BASE_CPU_LEVEL_H_

#include <stdbool.h>

// Within an architecture, each includes those before it.
typedef enum pcl_cpu_level {
  PCL_CPU_X86_64,
  PCL_CPU_X86_64_V2,
  PCL_CPU_X86_64_V3,
  PCL_CPU_X86_64_V4,
  PCL_CPU_ARMV6,    // with VFPv2
  PCL_CPU_ARMV7,    // with NEON
  PCL_CPU_ARMV7VE,  // also VFPv4 and integer division
  PCL_CPU_ARMV8,    // in its 64-bit state
  PCL_CPU_POWER8,
  PCL_CPU_RV64GC,
  PCL_CPU_NATIVE,  // all that this machine has
} pcl_cpu_level;

typedef struct pcl_cpu_level_info {
  const char *name;
  pcl_cpu_level lowest;  // of its architecture
  bool has_fma;
  bool flushes_denormals;  // of floats, in its vector unit
} pcl_cpu_level_info;

extern const pcl_cpu_level_info pcl_cpu_levels[PCL_CPU_NATIVE + 1];

// Of any architecture. Returns false if there is none.
bool pcl_find_cpu_level(const char *name, pcl_cpu_level *out);

// The best that this machine runs, if that is not above `cap`. Never PCL_CPU_NATIVE.
pcl_cpu_level pcl_usable_cpu_level(pcl_cpu_level cap);

#endif  // PCL_BASE_CPU_LEVEL_H_
