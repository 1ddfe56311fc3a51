// A program on the card: its variables, and the variants of its kernels.
#ifndef PCL_DEVICES_CUDA_EXECUTABLE_H_
#define PCL_DEVICES_CUDA_EXECUTABLE_H_

#include <stdatomic.h>

#include "src/devices/common/tuning.h"
#include "src/devices/cuda/contest.h"

// The search for the fastest code for the launches that a kernel's steady key describes.
typedef struct pcl_cuda_search {
  uint32_t launches;
  uint32_t compilers;  // threads that are making its forms
  bool has_asked_cache, is_over;
  pcl_contest *contest;  // NULL until it begins
} pcl_cuda_search;

// A launch that is being timed.
typedef struct pcl_cuda_trial {
  pcl_contestant *contestant;  // NULL if there is none
  uint32_t round;
  void *start, *end;  // marks; NULL while a thread is making or reading them
  uint64_t items;
} pcl_cuda_trial;

// All under pcl_lock_of(the kernel), except that the atomic is also read without it.
typedef struct pcl_cuda_kernel {
  pcl_cuda_variant *variants;  // kept as long as the executable, since launches in flight may be using any
  const pcl_cuda_variant *quick[PCL_MAX_QUICK_VARIANTS];
  uint32_t quick_count;
  atomic_bool is_quick_to_issue;
  pcl_tuning tuning;  // for its steady key and its rounds
  pcl_cuda_search search;
  pcl_cuda_trial trial;
} pcl_cuda_kernel;

typedef struct pcl_cuda_executable {
  pcl_executable base;
  pcl_code_origin origin;
  pcl_bytes carried;  // the module's code if that suits, or our own once exported; under pcl_lock_of(the executable)
  pcl_allocation variables;
  uint64_t variables_address;
  pcl_cuda_kernel kernels[];  // as in the kernel table
} pcl_cuda_executable;

static inline pcl_cuda_kernel *pcl_cuda_kernel_of(pcl_executable *executable, const pcl_kernel_info *info) {
  return &((pcl_cuda_executable *)executable)->kernels[info - executable->module.table->kernels];
}

// Under the kernel's lock. The kernel then owns the variant.
static inline void pcl_keep_cuda_variant(pcl_cuda_kernel *kernel, pcl_cuda_variant *variant) {
  variant->next = kernel->variants;
  kernel->variants = variant;
}

// See pcl_device_ops.
cl_int pcl_cuda_load(pcl_module module, pcl_executable **out, pcl_text *log);
cl_int pcl_cuda_export_code(pcl_executable *base, pcl_bytes *out);

// Finds or compiles a quick variant that serves the launch.
cl_int pcl_cuda_quick_variant(const pcl_launch *launch, const pcl_cuda_variant **out, pcl_text *log);

#endif  // PCL_DEVICES_CUDA_EXECUTABLE_H_
