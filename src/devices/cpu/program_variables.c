#include "src/devices/cpu/program_variables.h"

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/storage.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/cpu/variant.h"

static cl_int load_initialiser(pcl_cpu_variant *variant, const pcl_code_origin *origin, pcl_bytes record,
                               pcl_text *log) {
  const pcl_kernel_info *kernel = &pcl_initialiser_kernel;
  pcl_carried_key(kernel, &variant->key);
  if (pcl_variant_load(variant, record, 0)) return CL_SUCCESS;
  return pcl_variant_compile(variant, origin, kernel, 0, log);
}

cl_int pcl_create_program_variables(const pcl_kernel_table *table, const pcl_code_origin *origin, pcl_bytes carried,
                                    pcl_program_variables *out, pcl_text *log) {
  if (!table->variables_size) return CL_SUCCESS;
  out->memory = pcl_allocate(table->variables_size + table->variables_alignment, 1);
  if (!out->memory) return CL_OUT_OF_HOST_MEMORY;
  out->address = pcl_round_up((uintptr_t)out->memory, table->variables_alignment);

  pcl_cpu_variant *variant = pcl_variant_create(&pcl_initialiser_kernel);
  const pcl_bytes record = pcl_carried_record(carried, table, &pcl_initialiser_kernel);
  const cl_int status = variant ? load_initialiser(variant, origin, record, log) : CL_OUT_OF_HOST_MEMORY;
  void *arena = status == CL_SUCCESS ? pcl_thread_arena(variant->scratch_size) : NULL;
  const pcl_launch_header one_item = {{1, 1, 1}, {0}, {1, 1, 1}, {1, 1, 1}, .work_dim = 1, .variables = out->address};
  if (arena) variant->entry(&one_item, 0, 1, arena, arena);
  pcl_variant_destroy(variant);
  return status == CL_SUCCESS && !arena ? CL_OUT_OF_HOST_MEMORY : status;
}
