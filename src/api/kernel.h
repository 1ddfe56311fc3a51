// A kernel object. Its arguments are kept as the launch block itself, so a launch only copies them.
#ifndef PCL_API_KERNEL_H_
#define PCL_API_KERNEL_H_

#include "src/api/program.h"

// The kernel as one of its program's devices has it, or zeros.
typedef struct pcl_kernel_form {
  pcl_executable *executable;  // retained
  const pcl_kernel_info *info;
} pcl_kernel_form;

typedef struct pcl_argument_state {
  bool is_set, is_svm;
  size_t local_size;
} pcl_argument_state;

// What clSetKernelArg and its like change. The three arrays are one allocation, of `size` bytes from `block`.
typedef struct pcl_arguments {
  char *block;      // with its spans
  void **memories;  // for each argument a cl_mem or NULL, not retained
  pcl_argument_state *states;
  size_t size;
  cl_uint svm_count;
  uint64_t local_size, padded_local_size;  // of the local arguments together
  bool reaches_svm_indirectly;
} pcl_arguments;

struct _cl_kernel {
  pcl_object object;
  cl_program program;  // retained
  cl_context context;
  const pcl_kernel_info *info;  // of the first form; all have the same arguments
  bool has_argument_info;
  pcl_arguments arguments;
  pcl_kernel_form forms[];  // one for each of the program's devices
};

// NULL if the program was not built for the device.
static inline const pcl_kernel_form *pcl_kernel_form_for(cl_kernel kernel, cl_device_id device) {
  const cl_uint index = pcl_device_index(kernel->program->devices, kernel->program->device_count, device);
  return index < kernel->program->device_count && kernel->forms[index].info ? &kernel->forms[index] : NULL;
}

static inline size_t pcl_block_size_with_spans(const pcl_kernel_info *info) {
  return info->block_size + info->argument_count * sizeof(pcl_span);
}

// All unset, or as in `original` if that is not NULL. The owner gives out->block to pcl_free.
bool pcl_arguments_create(const pcl_kernel_info *info, const pcl_arguments *original, pcl_arguments *out);

cl_int pcl_check_argument_index(cl_kernel kernel, cl_uint index);

#endif  // PCL_API_KERNEL_H_
