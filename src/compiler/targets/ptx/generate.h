// PTX, for NVIDIA's cards.
#ifndef PCL_COMPILER_TARGETS_PTX_GENERATE_H_
#define PCL_COMPILER_TARGETS_PTX_GENERATE_H_

#include "src/compiler/compiler.h"

// See pcl_compiler.generate_ptx.
cl_int pcl_generate_ptx(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t capability,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log);

#endif  // PCL_COMPILER_TARGETS_PTX_GENERATE_H_
