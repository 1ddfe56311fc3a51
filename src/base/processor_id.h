// What the processor says of itself.
#ifndef PCL_BASE_PROCESSOR_ID_H_
#define PCL_BASE_PROCESSOR_ID_H_

#include "src/base/cpu_level.h"
#include "src/base/digest.h"

// Of all that native code depends on. It takes tens of microseconds in a virtual machine.
pcl_digest pcl_processor_id(void);

// The highest that both it and the system support.
pcl_cpu_level pcl_processor_level(void);

#endif  // PCL_BASE_PROCESSOR_ID_H_
