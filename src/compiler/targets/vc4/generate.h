// One kernel to an image for the VideoCore IV.
#ifndef PCL_COMPILER_TARGETS_VC4_GENERATE_H_
#define PCL_COMPILER_TARGETS_VC4_GENERATE_H_

#include "src/compiler/compiler.h"

cl_int pcl_generate_vc4(pcl_bytes bitcode, const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out,
                        pcl_text *log);

#endif  // PCL_COMPILER_TARGETS_VC4_GENERATE_H_
