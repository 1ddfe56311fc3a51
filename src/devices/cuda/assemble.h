// Machine code for the card: our compiler's PTX, put through the driver's.
#ifndef PCL_DEVICES_CUDA_ASSEMBLE_H_
#define PCL_DEVICES_CUDA_ASSEMBLE_H_

#include "src/devices/common/code.h"

// Its model is the compute capability. An object is a pcl_ptx_traits and then an image for cuModuleLoadData, or is
// empty for a form past the last.
extern const pcl_code_generator pcl_cuda_generator;

#endif  // PCL_DEVICES_CUDA_ASSEMBLE_H_
