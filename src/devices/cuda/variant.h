// One piece of a kernel's code on the card, and the launches that it serves.
#ifndef PCL_DEVICES_CUDA_VARIANT_H_
#define PCL_DEVICES_CUDA_VARIANT_H_

#include "src/base/ptx.h"
#include "src/devices/common/code.h"
#include "src/devices/cuda/driver_api.h"

typedef struct pcl_cuda_variant {
  pcl_key key;
  uint32_t form;  // see pcl_variant.tuning
  pcl_ptx_traits traits;
  cu_module module;
  cu_function function;
  struct pcl_cuda_variant *next;  // among those of its kernel
} pcl_cuda_variant;

// Loads a record of code.h. *out is NULL if that is for a form past the last. The key is copied.
cl_int pcl_load_cuda_variant(pcl_bytes record, const pcl_kernel_info *kernel, const pcl_key *key, uint32_t form,
                             pcl_cuda_variant **out, pcl_text *log);

// The same from the cache, or else from the compiler.
cl_int pcl_obtain_cuda_variant(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                               uint32_t form, pcl_cuda_variant **out, pcl_text *log);

// No launch of it may be under way. Accepts NULL.
void pcl_destroy_cuda_variant(pcl_cuda_variant *variant);

#endif  // PCL_DEVICES_CUDA_VARIANT_H_
