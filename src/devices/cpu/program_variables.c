#include "src/devices/cpu/program_variables.h"

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/storage.h"

cl_int pcl_create_program_variables(const pcl_kernel_table *table, const pcl_cpu_variant *initialiser,
                                    pcl_program_variables *out) {
  out->memory = pcl_allocate(pcl_min(table->variables_size + table->variables_alignment, SIZE_MAX), 1);
  void *arena = pcl_thread_arena(initialiser->scratch_size);
  if (!out->memory || !arena) return CL_OUT_OF_HOST_MEMORY;
  out->address = pcl_round_up((uintptr_t)out->memory, table->variables_alignment);
  const pcl_launch_header one_item = {{1, 1, 1}, {0}, {1, 1, 1}, {1, 1, 1}, .work_dim = 1, .variables = out->address};
  initialiser->entry(&one_item, 0, 1, arena, arena);
  return CL_SUCCESS;
}
