// What follows from a device's extensions and features, and the limits that all devices share.
#ifndef PCL_API_CAPABILITIES_H_
#define PCL_API_CAPABILITIES_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "src/base/words.h"
#include "src/devices/device.h"

#define PCL_QUEUE_PROPERTIES (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

static inline bool pcl_device_has(cl_device_id device, const char *extension_or_feature) {
  return pcl_has_word(device->info->language.extensions, extension_or_feature);
}

#endif  // PCL_API_CAPABILITIES_H_
