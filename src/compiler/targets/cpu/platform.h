// The architectures and systems that CPU code can be made for. Nothing here calls LLVM.
#ifndef PCL_COMPILER_TARGETS_CPU_PLATFORM_H_
#define PCL_COMPILER_TARGETS_CPU_PLATFORM_H_

#include <stdint.h>

#include "src/base/cpu_level.h"

typedef enum pcl_object_format { PCL_ELF, PCL_COFF, PCL_MACH_O } pcl_object_format;

typedef struct pcl_cpu_platform {
  const char *name;    // as its own C compiler calls it
  const char *triple;  // LLVM's
  uint32_t address_bits;
  pcl_cpu_level first_level, last_level;
  pcl_object_format format;
  const char *systems;  // the words that name its system in a triple
} pcl_cpu_platform;

// Ends with a NULL name.
extern const pcl_cpu_platform pcl_cpu_platforms[];

// Takes a triple in any usual spelling, with or without a vendor and a system's version. NULL if it is none of them.
const pcl_cpu_platform *pcl_find_cpu_platform(const char *triple);

const pcl_cpu_platform *pcl_host_cpu_platform(void);

#endif  // PCL_COMPILER_TARGETS_CPU_PLATFORM_H_
