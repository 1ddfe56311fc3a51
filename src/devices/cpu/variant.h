// One piece of a kernel's machine code, and the launches that it serves.
#ifndef PCL_DEVICES_CPU_VARIANT_H_
#define PCL_DEVICES_CPU_VARIANT_H_

#include "src/devices/common/code.h"

// Its model is a pcl_cpu_level.
extern const pcl_code_generator pcl_cpu_generator;

typedef struct pcl_cpu_variant {
  const char *name;  // of its kernel
  pcl_kernel_entry entry;
  uint64_t scratch_size, stack_size;
  uint32_t most_steps;  // see pcl_code.most_steps
  pcl_tile_shape tile;
  bool is_tuned;
  uint32_t form, form_count;  // see pcl_variant.tuning and pcl_code.tuning_count
  uint64_t compile_ns;        // estimated from its size, if it was compiled elsewhere
  pcl_loaded_code *code;
  pcl_key key;
  uint32_t users;                // launches, and the kernel while it keeps the variant; under the kernel's lock
  struct pcl_cpu_variant *next;  // in a chain of precompiled ones, and destroyed with this
} pcl_cpu_variant;

// With a generic key, no code and one user; NULL without memory.
pcl_cpu_variant *pcl_variant_create(const pcl_kernel_info *info);

// Takes over what the compiler says of the code. `form` is pcl_variant.tuning.
void pcl_variant_describe(pcl_cpu_variant *variant, const pcl_code *code, uint32_t form);

// These load code for the variant's key.

// From a record of code.h. False if that is empty or does not load.
bool pcl_variant_load(pcl_cpu_variant *variant, pcl_bytes record, uint32_t form);
// From the cache.
bool pcl_variant_find(pcl_cpu_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                      uint32_t form);
// From the cache, or else from the compiler.
cl_int pcl_variant_compile(pcl_cpu_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                           uint32_t form, pcl_text *log);

// For a variant that has a stack_size. Its stack follows the scratch memory.
void pcl_variant_run_on_own_stack(const pcl_cpu_variant *variant, const pcl_launch_header *block, uint64_t first_group,
                                  uint64_t end_group, void *local_memory, char *scratch);

// See pcl_kernel_entry.
static inline void pcl_variant_run(const pcl_cpu_variant *variant, const pcl_launch_header *block, uint64_t first_group,
                                   uint64_t end_group, void *local_memory, char *scratch) {
  if (variant->stack_size)
    pcl_variant_run_on_own_stack(variant, block, first_group, end_group, local_memory, scratch);
  else
    variant->entry(block, first_group, end_group, local_memory, scratch);
}

void pcl_variant_destroy(pcl_cpu_variant *variant);

#endif  // PCL_DEVICES_CPU_VARIANT_H_
