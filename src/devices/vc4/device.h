// The Raspberry Pi's VideoCore IV as a device: the hardware, and the simulator.
#ifndef PCL_DEVICES_VC4_DEVICE_H_
#define PCL_DEVICES_VC4_DEVICE_H_

#include "src/devices/device.h"

extern const pcl_device_ops pcl_vc4_ops, pcl_vc4_sim_ops;

#endif  // PCL_DEVICES_VC4_DEVICE_H_
