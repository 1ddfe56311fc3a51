// The one platform, and the devices that it offers.
#ifndef PCL_API_PLATFORM_H_
#define PCL_API_PLATFORM_H_

#include <CL/cl.h>

#include "src/base/object.h"
#include "src/base/release.h"
#include "src/devices/device.h"

#define PCL_NAME "portablecl"
#define PCL_OPENCL_VERSION "OpenCL 3.0 " PCL_NAME " " PCL_RELEASE

struct _cl_platform_id {
  pcl_object object;
  atomic_uint device_count;  // it grows when the other devices are opened
  bool has_others_to_open;
  struct _cl_device_id devices[PCL_MAX_ROOT_DEVICES];
  pcl_device_info infos[PCL_MAX_ROOT_DEVICES];
  pcl_text log;
};

// Starts the library if this is its first use.
cl_platform_id pcl_platform(void);

// The same, and opens the devices that wait until they are asked for.
cl_platform_id pcl_whole_platform(void);

// Undoes that, unless a context or a sub-device is left, and returns whether it has. Nothing may be running.
bool pcl_platform_close(void);

// Fills `out` with the devices of a type. CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND. `context` may be NULL.
cl_int pcl_find_devices(cl_context context, cl_device_type type, cl_device_id out[PCL_MAX_ROOT_DEVICES],
                        cl_uint *out_count);

#endif  // PCL_API_PLATFORM_H_
