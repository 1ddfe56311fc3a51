// The card's memory.
#ifndef PCL_DEVICES_CUDA_MEMORY_H_
#define PCL_DEVICES_CUDA_MEMORY_H_

#include "src/devices/memory.h"

extern const pcl_memory_ops pcl_cuda_memory_ops;

#endif  // PCL_DEVICES_CUDA_MEMORY_H_
