#include "src/api/program_intermediate.h"

#include <CL/cl_ext.h>

#include "src/api/program_cache.h"
#include "src/api/program_precompiled.h"
#include "src/base/memory.h"
#include "src/base/sync.h"

enum { MAX_MODULE_SIZE = 64 << 20 };

// Without a compiler, a module can only stand for what was precompiled from it.
static cl_int check_precompiled(cl_context context, const pcl_source *source) {
  bool is_known;
  if (pcl_is_precompiled(source->text, &is_known) != CL_SUCCESS) return pcl_out_of_memory(context);
  return is_known
             ? CL_SUCCESS
             : pcl_fail(context, source->form == PCL_SPIR ? CL_INVALID_BINARY : CL_INVALID_OPERATION,
                        "the runtime archive reads neither SPIR-V nor SPIR: precompile the module with portablecl-cc");
}

static cl_int check_module(cl_context context, cl_device_id device, const pcl_source *source,
                           pcl_bytes *out_constants) {
  if (source->text.size > MAX_MODULE_SIZE)
    return pcl_fail(context, source->form == PCL_SPIR ? CL_INVALID_BINARY : CL_INVALID_VALUE,
                    "the module is larger than the limit of %d MiB", MAX_MODULE_SIZE >> 20);
  if (!pcl_has_compiler()) return check_precompiled(context, source);
  pcl_text log = {0};
  pcl_fork_block();
  const cl_int status = pcl_cached_inspect(&device->info->language, source, out_constants, &log);
  pcl_fork_unblock();
  if (status == CL_OUT_OF_HOST_MEMORY)
    pcl_out_of_memory(context);
  else if (status != CL_SUCCESS)
    pcl_fail(context, status, "%.*s", (int)log.size - (log.size > 0), pcl_text_string(&log));
  pcl_text_clear(&log);
  return status;
}

// The caller gives both results to pcl_free, even after a failure.
static cl_int admit(cl_context context, cl_device_id device, const pcl_source *source, pcl_bytes *out_copy,
                    pcl_bytes *out_constants) {
  PCL_TRY(check_module(context, device, source, out_constants));
  *out_copy = (pcl_bytes){pcl_duplicate(source->text.data, source->text.size), source->text.size};
  return out_copy->data ? CL_SUCCESS : pcl_out_of_memory(context);
}

static cl_int create_with_il(cl_context context, pcl_bytes il, cl_program *out) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  if (!il.data || !il.size) return pcl_fail(context, CL_INVALID_VALUE, "il is NULL or empty");
  cl_program program;
  PCL_TRY(pcl_program_create(context, context->device_count, context->devices, &program));
  pcl_bytes constants = {0};
  const cl_int status =
      admit(context, context->devices[0], &(pcl_source){.text = il, .form = PCL_SPIRV}, &program->il, &constants);
  program->specializations = (pcl_specialization *)constants.data;
  program->specialization_count = (uint32_t)(constants.size / sizeof(pcl_specialization));
  if (status == CL_SUCCESS)
    *out = program;
  else
    clReleaseProgram(program);
  return status;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length, cl_int *errcode_ret) {
  cl_program program = NULL;
  pcl_store_error(errcode_ret, create_with_il(context, (pcl_bytes){il, length}, &program));
  return program;
}

static bool set_unless_building(cl_program program, pcl_specialization *constant, const void *value) {
  pcl_acquire(pcl_lock_of(program));
  bool is_free = true;
  for (cl_uint i = 0; i < program->device_count; i++) is_free &= !program->slots[i].is_building;
  if (is_free) {
    memcpy(&constant->value, value, constant->size);  // every platform is little-endian
    constant->is_set = true;
  }
  pcl_unlock(pcl_lock_of(program));
  return is_free;
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size,
                                          const void *spec_value) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  cl_context context = program->context;
  if (!pcl_has_compiler()) return pcl_fail(context, CL_INVALID_OPERATION, "the runtime archive has no compiler");
  if (!program->il.data) return pcl_fail(context, CL_INVALID_PROGRAM, "the program was not created from SPIR-V");
  pcl_specialization *constant = program->specializations;
  for (uint32_t left = program->specialization_count; left; left--, constant++) {
    if (constant->id != spec_id) continue;
    if (!spec_value || spec_size != constant->size)
      return pcl_fail(context, CL_INVALID_VALUE, "specialisation constant %u needs a value of %u bytes", spec_id,
                      (unsigned)constant->size);
    if (set_unless_building(program, constant, spec_value)) return CL_SUCCESS;
    return pcl_fail(context, CL_INVALID_OPERATION, "the program is being built");
  }
  return pcl_fail(context, CL_INVALID_SPEC_ID, "the module has no specialisation constant %u", spec_id);
}

cl_int pcl_program_load_spir(cl_program program, cl_uint index, pcl_bytes bytes) {
  cl_context context = program->context;
  pcl_build *build = pcl_build_create(NULL);
  if (!build) return pcl_out_of_memory(context);
  program->slots[index] = (pcl_program_slot){.binary = build, .latest = pcl_retain(build)};
  build->type = CL_PROGRAM_BINARY_TYPE_INTERMEDIATE;
  pcl_bytes none = {0};
  const cl_int status = admit(context, program->devices[index], &(pcl_source){.text = bytes, .form = PCL_SPIR},
                              &build->given_bytes, &none);
  pcl_free(none.data);
  build->bitcode = build->given_bytes;
  return status;
}

pcl_source pcl_program_source(cl_program program, cl_uint index, bool is_specialised) {
  const pcl_build *binary = program->slots[index].binary;
  if (binary && binary->type == CL_PROGRAM_BINARY_TYPE_INTERMEDIATE)
    return (pcl_source){.text = binary->given_bytes, .form = PCL_SPIR};
  if (!program->il.data) return (pcl_source){.text = {program->source, program->source_size}};
  pcl_source source = {.text = program->il, .form = PCL_SPIRV, .specializations = program->specializations};
  for (uint32_t i = 0; is_specialised && i < program->specialization_count; i++)
    if (program->specializations[i].is_set) source.specialization_count = i + 1;
  return source;
}
