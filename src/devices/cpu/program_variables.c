#include "src/devices/cpu/program_variables.h"

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/storage.h"
#include "src/devices/cpu/variant.h"

cl_int pcl_create_program_variables(pcl_module module, pcl_cpu_level level, pcl_program_variables *out, pcl_text *log) {
  static const pcl_kernel_info initialiser = {
      .name = "pcl.initialise", .block_size = sizeof(pcl_launch_header), .initialises_variables = true};
  const pcl_kernel_table *table = module.table;
  if (!table->variables_size) return CL_SUCCESS;
  out->memory = pcl_allocate(table->variables_size + table->variables_alignment, 1);
  if (!out->memory) return CL_OUT_OF_HOST_MEMORY;
  out->address = pcl_round_up((uintptr_t)out->memory, table->variables_alignment);

  pcl_cpu_variant *variant = pcl_variant_create(&initialiser);
  cl_int status =
      variant ? pcl_variant_compile(variant, module.bitcode, &initialiser, level, 0, log) : CL_OUT_OF_HOST_MEMORY;
  void *arena = status == CL_SUCCESS ? pcl_thread_arena(variant->scratch_size) : NULL;
  const pcl_launch_header one_item = {{1, 1, 1}, {0}, {1, 1, 1}, {1, 1, 1}, .work_dim = 1, .variables = out->address};
  if (arena) variant->entry(&one_item, 0, 1, arena, arena);
  pcl_variant_destroy(variant);
  return status == CL_SUCCESS && !arena ? CL_OUT_OF_HOST_MEMORY : status;
}
