// Program binaries, as clCreateProgramWithBinary takes them.
#ifndef PCL_TOOLS_CC_BINARY_H_
#define PCL_TOOLS_CC_BINARY_H_

#include "tools/cc/input.h"

// It has no machine code, which would suit only one model of processor.
pcl_bytes make_cpu_binary(const pcl_language *language, pcl_bytes bitcode);

const pcl_language *vc4_language(void);
pcl_bytes make_vc4_binary(const input *in);

pcl_bytes without_bitcode(pcl_bytes bytes);

#endif  // PCL_TOOLS_CC_BINARY_H_
