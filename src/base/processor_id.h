// Which processor machine code was made for.
#ifndef PCL_BASE_PROCESSOR_ID_H_
#define PCL_BASE_PROCESSOR_ID_H_

#include "src/base/digest.h"

// Of this processor's model and of every feature that the code generator asks about. It takes tens of microseconds in
// a virtual machine.
pcl_digest pcl_processor_id(void);

#endif  // PCL_BASE_PROCESSOR_ID_H_
