// An NVIDIA card, through its driver's libcuda.so.1.
#ifndef PCL_DEVICES_CUDA_DEVICE_H_
#define PCL_DEVICES_CUDA_DEVICE_H_

#include "src/devices/device.h"

extern const pcl_device_ops pcl_cuda_ops;

#endif  // PCL_DEVICES_CUDA_DEVICE_H_
