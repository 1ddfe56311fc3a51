// What starts a program on a QPU.
#ifndef PCL_BASE_VC4_PROGRAM_H_
#define PCL_BASE_VC4_PROGRAM_H_

#include <stdint.h>

// As the firmware takes it: two bus addresses.
typedef struct pcl_vc4_program {
  uint32_t uniforms, code;
} pcl_vc4_program;

// A bus address's top two bits only choose a cache.
static inline uint32_t pcl_vc4_physical(uint32_t bus_address) { return bus_address & 0x3fffffff; }

#endif  // PCL_BASE_VC4_PROGRAM_H_
