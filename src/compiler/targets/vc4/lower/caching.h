// Which buffers may be read through the TMUs, whose caches never see what the launch stores.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_CACHING_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_CACHING_H_

#include "src/compiler/passes/unit.h"

// Sets the stability of the scalar kernel's memory parameters.
void pcl_qpu_find_stable_buffers(pcl_unit *unit);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_CACHING_H_
