// Constant data, so no constructor runs. Bazel sets the macros.
#include <stddef.h>

#include "src/devices/device.h"

#ifdef PCL_WITH_CPU
#include "src/devices/cpu/device.h"
#endif
#ifdef PCL_WITH_CUDA
#include "src/devices/cuda/device.h"
#endif
#ifdef PCL_WITH_VC4
#include "src/devices/vc4/device.h"
#endif

const pcl_device_ops *const pcl_device_registry[] = {
#ifdef PCL_WITH_CPU
    &pcl_cpu_ops,
#endif
#ifdef PCL_WITH_VC4
    &pcl_vc4_ops, &pcl_vc4_sim_ops,
#endif
#ifdef PCL_WITH_CUDA
    &pcl_cuda_ops,
#endif
    NULL};
