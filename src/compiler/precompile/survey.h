// What a kernel is like, for choosing which variants of it are worth carrying.
#ifndef PCL_COMPILER_PRECOMPILE_SURVEY_H_
#define PCL_COMPILER_PRECOMPILE_SURVEY_H_

#include "src/compiler/compiler.h"
#include "src/compiler/targets/cpu/platform.h"

typedef struct pcl_survey {
  uint32_t dimensions;    // up to the last in which it asks for an id
  uint64_t instructions;  // with its calls inlined
  bool has_barrier;
} pcl_survey;

// CL_OUT_OF_RESOURCES.
cl_int pcl_survey_kernel(const pcl_cpu_platform *platform, pcl_bytes bitcode, const pcl_kernel_info *kernel,
                         pcl_survey *out, pcl_text *log);

#endif  // PCL_COMPILER_PRECOMPILE_SURVEY_H_
