// The special function unit. No exact model of it is known, so each result gets an error as large as the hardware's,
// which depends only on the input. Code that is right here does not count on more.
#ifndef PCL_DEVICES_VC4_SIMULATOR_SFU_H_
#define PCL_DEVICES_VC4_SIMULATOR_SFU_H_

#include "src/devices/vc4/simulator/vector.h"

// `address` is the one that was written.
void pcl_vc4_special_function(unsigned address, const pcl_vc4_vector *input, pcl_vc4_vector *result);

#endif  // PCL_DEVICES_VC4_SIMULATOR_SFU_H_
