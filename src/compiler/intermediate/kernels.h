// Kernels in the form that pcl_describe_kernels reads.
#ifndef PCL_COMPILER_INTERMEDIATE_KERNELS_H_
#define PCL_COMPILER_INTERMEDIATE_KERNELS_H_

#include "src/compiler/support/ir.h"

typedef struct pcl_kernel_parameter {
  const char *name, *type_name, *qualifiers;
  LLVMTypeRef handle_type;  // of an image or a sampler that the body takes as something else; or NULL
} pcl_kernel_parameter;

typedef struct pcl_kernel_outline {
  const char *name;
  LLVMValueRef body;
  pcl_kernel_parameter *parameters;         // one for each of the body's
  uint32_t required_size[3], size_hint[3];  // or zeros
  LLVMTypeRef hinted_type;                  // or NULL
  bool hint_is_signed, needs_uniform_groups;
} pcl_kernel_outline;

// Adds a kernel that calls the body. A function that had the kernel's name loses it, and is no longer exported.
void pcl_add_kernel(pcl_job *job, const pcl_kernel_outline *outline);

#endif  // PCL_COMPILER_INTERMEDIATE_KERNELS_H_
