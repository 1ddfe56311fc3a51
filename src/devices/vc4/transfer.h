// Copies and fills of the GPU's memory, which the host does through its mapping.
#ifndef PCL_DEVICES_VC4_TRANSFER_H_
#define PCL_DEVICES_VC4_TRANSFER_H_

#include "src/devices/memory.h"

// See pcl_memory_ops. An allocation's handle is its pcl_vc4_memory.
cl_int pcl_vc4_copy(const pcl_device_transfer *transfer, pcl_text *log);
cl_int pcl_vc4_fill(const pcl_device_transfer *transfer, pcl_bytes pattern, pcl_text *log);

#endif  // PCL_DEVICES_VC4_TRANSFER_H_
