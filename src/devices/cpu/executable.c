#include "src/devices/cpu/executable.h"

#include "src/base/memory.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"

pcl_bytes pcl_cpu_carried_code(pcl_cpu_executable *executable) {
  pcl_acquire(pcl_lock_of(executable));
  const pcl_bytes carried = executable->carried;
  pcl_unlock(pcl_lock_of(executable));
  return carried;
}

// Threads may race to do this, and all get the winner's code.
cl_int pcl_cpu_export_code(pcl_executable *base, pcl_bytes *out) {
  pcl_cpu_executable *executable = (pcl_cpu_executable *)base;
  *out = pcl_cpu_carried_code(executable);
  if (out->data) return CL_SUCCESS;
  pcl_bytes made;
  PCL_TRY(pcl_make_carried_code(&executable->origin, base->module.table, &made));
  pcl_acquire(pcl_lock_of(executable));
  if (!executable->carried.data) executable->carried = made;
  *out = executable->carried;
  pcl_unlock(pcl_lock_of(executable));
  if (out->data != made.data) pcl_free(made.data);
  return CL_SUCCESS;
}

static void destroy_keeping_module(pcl_cpu_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++) {
    pcl_cpu_kernel *kernel = &executable->kernels[k];
    for (uint32_t i = 0; i < kernel->quick_count; i++) pcl_variant_destroy(kernel->quick[i]);
    pcl_variant_destroy(kernel->best);
    pcl_variant_destroy(kernel->candidate);
    pcl_key_free(&kernel->tuning.steady);
  }
  if (executable->carried.data != executable->base.module.code.data) pcl_free(executable->carried.data);
  pcl_free(executable->variables.memory);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((pcl_cpu_executable *)object)->base.module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

cl_int pcl_cpu_executable_create(pcl_module module, pcl_cpu_level level, pcl_executable **out, pcl_text *log) {
  const uint32_t count = module.table->kernel_count;
  pcl_cpu_executable *executable = pcl_allocate(1, sizeof *executable + count * sizeof(pcl_cpu_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  executable->origin = pcl_code_origin_of(module.bitcode, &pcl_cpu_generator, level);
  if (module.code.data && pcl_carried_code_suits(module.code, &executable->origin)) executable->carried = module.code;
  cl_int status =
      pcl_create_program_variables(module.table, &executable->origin, executable->carried, &executable->variables, log);
  for (uint32_t k = 0; k < count && status == CL_SUCCESS; k++)
    if (!pcl_key_allocate(&module.table->kernels[k], &executable->kernels[k].tuning.steady))
      status = CL_OUT_OF_HOST_MEMORY;
  if (status != CL_SUCCESS) {
    destroy_keeping_module(executable);
    return status;
  }
  pcl_object_init(&executable->base.object, PCL_OBJECT_INTERNAL, PCL_LIBRARY_REFERENCE, destroy_executable);
  *out = &executable->base;
  return CL_SUCCESS;
}
