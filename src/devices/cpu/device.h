// The host's processors as a device.
#ifndef PCL_DEVICES_CPU_DEVICE_H_
#define PCL_DEVICES_CPU_DEVICE_H_

#include "src/devices/device.h"

extern const pcl_device_ops pcl_cpu_ops;

#endif  // PCL_DEVICES_CPU_DEVICE_H_
