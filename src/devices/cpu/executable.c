#include "src/devices/cpu/executable.h"

#include "src/base/memory.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/cpu/explain.h"
#include "src/devices/cpu/linked_code.h"

// What running Clang and a first compile roughly take, which a precompiled kernel must run for before it is tuned.
enum { LATE_COMPILE_NS = 20 * 1000 * 1000 };

cl_int pcl_cpu_export_code(pcl_executable *base, pcl_bytes *out) {
  pcl_cpu_executable *executable = (pcl_cpu_executable *)base;
  return pcl_export_carried_code(base, &executable->origin, &executable->carried, out);
}

static void destroy_keeping_module(pcl_cpu_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++) {
    pcl_cpu_kernel *kernel = &executable->kernels[k];
    for (uint32_t i = 0; i < kernel->quick_count; i++) pcl_variant_destroy(kernel->quick[i]);
    pcl_variant_destroy(kernel->linked);
    pcl_variant_destroy(kernel->best);
    pcl_variant_destroy(kernel->candidate);
    pcl_key_free(&kernel->tuning.steady);
  }
  if (executable->carried.data != executable->base.module.code.data) pcl_free(executable->carried.data);
  pcl_free(executable->late_bitcode.data);
  pcl_free(executable->variables.memory);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((pcl_cpu_executable *)object)->base.module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

// These two set up where code comes from, and give the initialiser's if the program has variables.

static cl_int use_bitcode(pcl_cpu_executable *executable, pcl_cpu_level level, pcl_cpu_variant **out_initialiser,
                          pcl_text *log) {
  const pcl_module *module = &executable->base.module;
  executable->origin = pcl_code_origin_of(module->bitcode, &pcl_cpu_generator, level);
  if (module->code.data && pcl_carried_code_suits(module->code, &executable->origin))
    executable->carried = module->code;
  pcl_add_tools(&executable->origin, module->tools & ~(uint32_t)PCL_TOOL_EXPLAIN);
  if (module->tools & PCL_TOOL_EXPLAIN) PCL_TRY(pcl_explain_kernels(&executable->origin, module->table, log));
  if (!module->table->variables_size) return CL_SUCCESS;
  const pcl_kernel_info *kernel = &pcl_initialiser_kernel;
  pcl_cpu_variant *variant = *out_initialiser = pcl_variant_create(kernel);
  if (!variant) return CL_OUT_OF_HOST_MEMORY;
  pcl_carried_key(kernel, &variant->key);
  if (pcl_variant_load(variant, pcl_carried_record(executable->carried, module->table, kernel), 0)) return CL_SUCCESS;
  return pcl_variant_compile(variant, &executable->origin, kernel, 0, log);
}

static cl_int use_linked_code(pcl_cpu_executable *executable, pcl_cpu_level cap, pcl_cpu_variant **out_initialiser) {
  const pcl_module *module = &executable->base.module;
  const portablecl_program *program = module->linked->program;
  const pcl_precompiled precompiled = pcl_read_precompiled(program);
  pcl_cpu_level level;
  if (!pcl_choose_precompiled_level(&precompiled, cap, &level)) return CL_BUILD_PROGRAM_FAILURE;
  executable->is_final = !module->linked->source.text.data;
  if (!executable->is_final) {
    // Tuned code must give the same bits, so it may not be of a higher level. In the cache, the digest stands in.
    const pcl_cpu_level tuned_level = level == pcl_usable_cpu_level(cap) ? cap : level;
    executable->origin = pcl_code_origin_of(PCL_BYTES_OF(precompiled.cpu.bitcode), &pcl_cpu_generator, tuned_level);
    executable->origin.bitcode = (pcl_bytes){0};
  }
  pcl_reader lists = pcl_linked_kernels(&precompiled, level);
  for (uint32_t k = 0; k < module->table->kernel_count; k++) {
    pcl_cpu_kernel *kernel = &executable->kernels[k];
    kernel->linked = pcl_take_linked_variants(&lists, program, &module->table->kernels[k]);
    if (!kernel->linked) return CL_OUT_OF_HOST_MEMORY;
    pcl_tuning_note_quick_compile(&kernel->tuning, LATE_COMPILE_NS, false);
  }
  if (!module->table->variables_size) return CL_SUCCESS;
  *out_initialiser = pcl_take_linked_variants(&lists, program, &pcl_initialiser_kernel);
  return *out_initialiser ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int pcl_cpu_executable_create(pcl_module module, pcl_cpu_level level, pcl_executable **out, pcl_text *log) {
  const uint32_t count = module.table->kernel_count;
  pcl_cpu_executable *executable = pcl_allocate(1, sizeof *executable + count * sizeof(pcl_cpu_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  pcl_cpu_variant *initialiser = NULL;
  cl_int status = module.linked ? use_linked_code(executable, level, &initialiser)
                                : use_bitcode(executable, level, &initialiser, log);
  if (status == CL_SUCCESS && initialiser)
    status = pcl_create_program_variables(module.table, initialiser, &executable->variables);
  pcl_variant_destroy(initialiser);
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
