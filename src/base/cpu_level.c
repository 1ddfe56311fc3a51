#include "src/base/cpu_level.h"

#include <stdatomic.h>
#include <string.h>

#include "src/base/processor_id.h"

const pcl_cpu_level_info pcl_cpu_levels[] = {
    [PCL_CPU_X86_64] = {"x86-64", .lowest = PCL_CPU_X86_64},
    [PCL_CPU_X86_64_V2] = {"x86-64-v2", .lowest = PCL_CPU_X86_64},
    [PCL_CPU_X86_64_V3] = {"x86-64-v3", .lowest = PCL_CPU_X86_64, .has_fma = true},
    [PCL_CPU_X86_64_V4] = {"x86-64-v4", .lowest = PCL_CPU_X86_64, .has_fma = true},
    [PCL_CPU_ARMV6] = {"armv6", .lowest = PCL_CPU_ARMV6},
    [PCL_CPU_ARMV7] = {"armv7", .lowest = PCL_CPU_ARMV6, .flushes_denormals = true},
    [PCL_CPU_ARMV7VE] = {"armv7ve", .lowest = PCL_CPU_ARMV6, .has_fma = true, .flushes_denormals = true},
    [PCL_CPU_ARMV8] = {"armv8", .lowest = PCL_CPU_ARMV8, .has_fma = true},
    [PCL_CPU_POWER8] = {"power8", .lowest = PCL_CPU_POWER8, .has_fma = true},
    [PCL_CPU_RV64GC] = {"rv64gc", .lowest = PCL_CPU_RV64GC, .has_fma = true},
    [PCL_CPU_NATIVE] = {"native", .lowest = PCL_CPU_NATIVE},
};

bool pcl_find_cpu_level(const char *name, pcl_cpu_level *out) {
  for (pcl_cpu_level level = 0; level <= PCL_CPU_NATIVE; level++) {
    if (strcmp(name, pcl_cpu_levels[level].name) != 0) continue;
    *out = level;
    return true;
  }
  return false;
}

pcl_cpu_level pcl_usable_cpu_level(pcl_cpu_level cap) {
  static _Atomic pcl_cpu_level remembered = PCL_CPU_NATIVE;  // asking is slow in a virtual machine
  pcl_cpu_level best = atomic_load_explicit(&remembered, memory_order_relaxed);
  if (best == PCL_CPU_NATIVE) {
    best = pcl_processor_level();
    atomic_store_explicit(&remembered, best, memory_order_relaxed);
  }
  return cap < best ? cap : best;
}
