// Constant data, so no constructor runs. Bazel sets the macros.
#include <stddef.h>

#include "src/devices/device.h"

#ifdef PCL_WITH_CPU
#include "src/devices/cpu/device.h"
#endif

const pcl_device_ops *const pcl_device_registry[] = {
#ifdef PCL_WITH_CPU
    &pcl_cpu_ops,
#endif
    NULL};
