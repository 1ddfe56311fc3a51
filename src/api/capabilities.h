// What follows from a device's extensions and features, and the limits that all devices share.
#ifndef PCL_API_CAPABILITIES_H_
#define PCL_API_CAPABILITIES_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "src/base/words.h"
#include "src/devices/device.h"
#include "src/exec/context.h"

#define PCL_QUEUE_PROPERTIES (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

static inline bool pcl_device_has(cl_device_id device, const char *extension_or_feature) {
  return pcl_has_word(device->info->language.extensions, extension_or_feature);
}

static inline bool pcl_device_has_images(cl_device_id device) { return device->info->max_image_2d_extent > 0; }
static inline bool pcl_device_has_svm(cl_device_id device) { return device->info->svm_capabilities != 0; }

// Only the host's processors run native kernels, or divide into sub-devices.
static inline bool pcl_device_is_host(cl_device_id device) { return device->ops->type == CL_DEVICE_TYPE_CPU; }

static inline bool pcl_any_device(cl_context context, bool (*is_able)(cl_device_id device)) {
  for (cl_uint i = 0; i < context->device_count; i++)
    if (is_able(context->devices[i])) return true;
  return false;
}

// `feature` is for the message.
static inline cl_int pcl_check_any_device(cl_context context, bool (*is_able)(cl_device_id device),
                                          const char *feature) {
  if (pcl_any_device(context, is_able)) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_OPERATION, "none of the context's devices has %s", feature);
}

#endif  // PCL_API_CAPABILITIES_H_
