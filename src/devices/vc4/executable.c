// A binary's code is the target, then two records of code.h for each kernel, and last one for the initialiser.
#include "src/devices/vc4/executable.h"

#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/status.h"
#include "src/devices/common/carried_code.h"

static cl_int export_all(pcl_vc4_executable *executable) {
  const pcl_kernel_table *table = executable->base.module.table;
  for (uint32_t k = 0; k < table->kernel_count && pcl_vc4_can_compile(&executable->origin); k++) {
    pcl_vc4_variant *variant = &executable->kernels[k].variants[PCL_VC4_FOR_DISJOINT_BUFFERS];
    if (!variant->record.data) PCL_TRY(pcl_vc4_try_tuning(variant, &executable->origin, &table->kernels[k]));
  }
  const pcl_digest target = pcl_code_target(&executable->origin);
  pcl_text carried = {0};
  PCL_PUT(&carried, target);
  for (uint32_t k = 0; k < table->kernel_count; k++) {
    pcl_put_bytes(&carried, executable->kernels[k].variants[PCL_VC4_FOR_DISJOINT_BUFFERS].record);
    pcl_put_bytes(&carried, executable->kernels[k].variants[PCL_VC4_GENERIC].record);
  }
  pcl_put_bytes(&carried, executable->initialiser.record);
  return pcl_finish_record(&carried, &executable->exported) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int pcl_vc4_export_code(pcl_executable *base, pcl_bytes *out) {
  pcl_vc4_executable *executable = (pcl_vc4_executable *)base;
  pcl_take_turn_blocking_fork(&executable->turn);
  const cl_int status = executable->exported.data ? CL_SUCCESS : export_all(executable);
  *out = executable->exported;
  pcl_end_turn_blocking_fork(&executable->turn);
  return status;
}

// Gives the variant its key, and the next record if there is a good one.
static cl_int take_carried(pcl_vc4_variant *variant, const pcl_kernel_info *info, pcl_reader *carried) {
  if (!pcl_key_allocate(info, &variant->key)) return CL_OUT_OF_HOST_MEMORY;
  pcl_carried_key(info, &variant->key);
  const pcl_bytes record = pcl_take_bytes(carried);
  if (!record.size) return CL_SUCCESS;
  const void *copy = pcl_duplicate(record.data, record.size);
  if (!copy) return CL_OUT_OF_HOST_MEMORY;
  pcl_vc4_adopt(variant, (pcl_bytes){copy, record.size});
  return CL_SUCCESS;
}

// It is compiled now, so that what the GPU cannot do is an error of the build.
static cl_int load_generic(pcl_vc4_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                           pcl_reader *carried, pcl_text *log) {
  PCL_TRY(take_carried(variant, info, carried));
  if (variant->record.data) return CL_SUCCESS;
  if (!pcl_vc4_can_compile(origin)) {
    pcl_text_format(log, "error: the binary has no VideoCore IV code from this version of portablecl: make it again\n");
    return CL_BUILD_PROGRAM_FAILURE;
  }
  const cl_int status = pcl_vc4_compile(variant, origin, info, 0, log);
  if (status == CL_SUCCESS || status == CL_OUT_OF_HOST_MEMORY) return status;
  pcl_text_format(log, "error: kernel %s cannot be compiled for the VideoCore IV\n", info->name);
  return CL_BUILD_PROGRAM_FAILURE;
}

static cl_int load_all(pcl_vc4_executable *executable, pcl_text *log) {
  const pcl_module *module = &executable->base.module;
  const pcl_code_origin *origin = &executable->origin;
  pcl_reader carried = {0};
  if (module->code.data && pcl_carried_code_suits(module->code, origin)) {
    carried.rest = module->code;
    pcl_skip(&carried, sizeof(pcl_digest));
  }
  for (uint32_t k = 0; k < module->table->kernel_count; k++) {
    const pcl_kernel_info *info = &module->table->kernels[k];
    pcl_vc4_variant *variants = executable->kernels[k].variants;
    PCL_TRY(take_carried(&variants[PCL_VC4_FOR_DISJOINT_BUFFERS], info, &carried));
    variants[PCL_VC4_FOR_DISJOINT_BUFFERS].key.facts |= PCL_FACT_DISJOINT_BUFFERS;
    PCL_TRY(load_generic(&variants[PCL_VC4_GENERIC], origin, info, &carried, log));
  }
  if (!module->table->variables_size) return CL_SUCCESS;
  return load_generic(&executable->initialiser, origin, &pcl_initialiser_kernel, &carried, log);
}

static void destroy_keeping_module(pcl_vc4_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++)
    for (int v = 0; v < PCL_VC4_VARIANT_COUNT; v++) pcl_vc4_free_variant(&executable->kernels[k].variants[v]);
  pcl_vc4_free_variant(&executable->initialiser);
  pcl_vc4_free(executable->variables);
  pcl_free(executable->exported.data);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((pcl_executable *)object)->module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

cl_int pcl_vc4_load(pcl_module module, pcl_executable **out, pcl_text *log) {
  pcl_vc4_executable *executable =
      pcl_allocate(1, sizeof *executable + module.table->kernel_count * sizeof(pcl_vc4_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  executable->origin = pcl_vc4_code_origin(module.bitcode);
  const cl_int status = load_all(executable, log);
  if (status != CL_SUCCESS) {
    destroy_keeping_module(executable);
    return status;
  }
  pcl_object_init(&executable->base.object, PCL_OBJECT_INTERNAL, PCL_LIBRARY_REFERENCE, destroy_executable);
  *out = &executable->base;
  return CL_SUCCESS;
}
