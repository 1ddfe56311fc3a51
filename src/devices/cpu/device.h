// The host's processors as a device.
#ifndef PCL_DEVICES_CPU_DEVICE_H_
#define PCL_DEVICES_CPU_DEVICE_H_

#include "src/devices/device.h"

extern const pcl_device_ops pcl_cpu_ops;

// The pcl_language.extensions that its kernels are compiled with.
extern const char *const pcl_cpu_extensions;

#endif  // PCL_DEVICES_CPU_DEVICE_H_
