#include "src/api/program.h"

#include "src/api/info.h"
#include "src/api/program_binary.h"
#include "src/base/memory.h"
#include "src/base/sync.h"

static void destroy_build(void *object) {
  pcl_build *build = object;
  if (!build->executable && !build->given_bytes.data) pcl_free(build->bitcode.data);
  pcl_free(build->given_bytes.data);
  pcl_release(build->executable);
  pcl_release(build->compiled);
  pcl_text_clear(&build->log);
  pcl_free(build->options);
  pcl_free(build);
}

pcl_build *pcl_build_create(const char *options) {
  if (!options) options = "";
  pcl_build *build = pcl_allocate(1, sizeof *build);
  if (build) build->options = pcl_duplicate(options, strlen(options) + 1);
  if (!build || !build->options) {
    pcl_free(build);
    return NULL;
  }
  pcl_object_init(&build->object, PCL_OBJECT_INTERNAL, PCL_LIBRARY_REFERENCE, destroy_build);
  build->status = CL_BUILD_NONE;
  build->has_argument_info = strstr(options, "-cl-kernel-arg-info") != NULL;
  return build;
}

static void destroy_program(void *object) {
  cl_program program = object;
  for (cl_uint i = 0; program->slots && i < program->device_count; i++) {
    pcl_release(program->slots[i].binary);
    pcl_release(program->slots[i].latest);
  }
  pcl_release(program->context);
  pcl_free(program->source);
  pcl_free(program->il.data);
  pcl_free(program->specializations);
  pcl_free((void *)program->devices);
  pcl_free(program->slots);
  pcl_free(program);
}

cl_int pcl_program_create(cl_context context, cl_uint device_count, const cl_device_id *devices, cl_program *out) {
  cl_program program = pcl_allocate(1, sizeof *program);
  if (!program) return pcl_out_of_memory(context);
  program->devices = (cl_device_id *)pcl_duplicate((const void *)devices, device_count * sizeof(cl_device_id));
  program->slots = pcl_allocate(device_count, sizeof *program->slots);
  if (!program->devices || !program->slots) {
    destroy_program(program);
    return pcl_out_of_memory(context);
  }
  pcl_object_init(&program->object, PCL_OBJECT_PROGRAM, PCL_APPLICATION_REFERENCE, destroy_program);
  program->context = pcl_retain(context);
  program->device_count = device_count;
  *out = program;
  return CL_SUCCESS;
}

cl_int pcl_program_find_device(cl_program program, cl_device_id device, cl_uint *out_index) {
  *out_index = pcl_device_index(program->devices, program->device_count, device);
  if (*out_index < program->device_count) return CL_SUCCESS;
  return pcl_fail(program->context, CL_INVALID_DEVICE, "the device is not one of the program's");
}

pcl_build *pcl_program_latest(cl_program program, cl_uint device_index) {
  pcl_acquire(pcl_lock_of(program));
  pcl_build *build = pcl_retain(program->slots[device_index].latest);
  pcl_unlock(pcl_lock_of(program));
  return build;
}

cl_int pcl_program_any_executable(cl_program program, pcl_executable **out) {
  *out = NULL;
  for (cl_uint i = 0; i < program->device_count && !*out; i++) {
    pcl_build *build = pcl_program_latest(program, i);
    if (build) *out = pcl_retain(build->executable);
    pcl_release(build);
  }
  if (*out) return CL_SUCCESS;
  pcl_fail(program->context, CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built successfully");
  return CL_INVALID_PROGRAM_EXECUTABLE;
}

// Some programs count the terminator in a string's length, so a string always ends at the first.
static size_t string_size(const char **strings, const size_t *lengths, cl_uint index) {
  return lengths && lengths[index] ? strnlen(strings[index], lengths[index]) : strlen(strings[index]);
}

static cl_int create_with_source(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                 cl_program *out) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  if (count == 0 || !strings) return pcl_fail(context, CL_INVALID_VALUE, "there are no source strings");
  uint64_t size = 0;
  for (cl_uint i = 0; i < count; i++) {
    if (!strings[i]) return pcl_fail(context, CL_INVALID_VALUE, "source string %u is NULL", i);
    size = pcl_saturating_mad(size, 1, string_size(strings, lengths, i));
  }
  char *source = size < SIZE_MAX ? pcl_allocate(size + 1, 1) : NULL;
  if (!source) return pcl_out_of_memory(context);
  char *end = source;
  for (cl_uint i = 0; i < count; i++) {
    const size_t length = string_size(strings, lengths, i);
    memcpy(end, strings[i], length);
    end += length;
  }
  const cl_int status = pcl_program_create(context, context->device_count, context->devices, out);
  if (status != CL_SUCCESS) {
    pcl_free(source);
    return status;
  }
  (*out)->source = source;
  (*out)->source_size = size;
  return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *errcode_ret) {
  cl_program program = NULL;
  pcl_store_error(errcode_ret, create_with_source(context, count, strings, lengths, &program));
  return program;
}

static cl_int check_device_list(cl_context context, cl_uint device_count, const cl_device_id *devices) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  if (device_count == 0 || !devices) return pcl_fail(context, CL_INVALID_VALUE, "the device list is empty");
  for (cl_uint i = 0; i < device_count; i++) PCL_TRY(pcl_check_device_of(context, devices[i]));
  return CL_SUCCESS;
}

static cl_int create_with_binary(cl_context context, cl_uint device_count, const cl_device_id *devices,
                                 const size_t *lengths, const unsigned char **binaries, cl_int *binary_status,
                                 cl_program *out) {
  PCL_TRY(check_device_list(context, device_count, devices));
  if (!lengths || !binaries) return pcl_fail(context, CL_INVALID_VALUE, "lengths or binaries is NULL");
  cl_program program;
  PCL_TRY(pcl_program_create(context, device_count, devices, &program));
  cl_int status = CL_SUCCESS;
  for (cl_uint i = 0; i < device_count; i++) {
    const cl_int loaded = pcl_program_load_binary(program, i, (pcl_bytes){binaries[i], lengths[i]});
    if (binary_status) binary_status[i] = loaded;
    if (status == CL_SUCCESS) status = loaded;
  }
  if (status == CL_SUCCESS)
    *out = program;
  else
    clReleaseProgram(program);
  return status;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret) {
  cl_program program = NULL;
  pcl_store_error(errcode_ret,
                  create_with_binary(context, num_devices, device_list, lengths, binaries, binary_status, &program));
  return program;
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                                             const char *kernel_names, cl_int *errcode_ret) {
  cl_int status = check_device_list(context, num_devices, device_list);
  if (status == CL_SUCCESS)
    status =
        pcl_fail(context, CL_INVALID_VALUE, "there is no built-in kernel \"%s\"", kernel_names ? kernel_names : "");
  pcl_store_error(errcode_ret, status);
  return NULL;
}

cl_int clRetainProgram(cl_program program) { return pcl_retain_handle(program, PCL_OBJECT_PROGRAM); }

cl_int clReleaseProgram(cl_program program) { return pcl_release_handle(program, PCL_OBJECT_PROGRAM); }

static cl_int answer_about_executable(cl_program program, pcl_question question) {
  pcl_executable *executable;
  PCL_TRY(pcl_program_any_executable(program, &executable));
  const pcl_kernel_table *table = executable->module.table;
  pcl_text names = {0};
  for (uint32_t i = 0; i < table->kernel_count; i++)
    pcl_text_format(&names, "%s%s", i ? ";" : "", table->kernels[i].name);
  const pcl_info_row rows[] = {
      PCL_INFO(CL_PROGRAM_NUM_KERNELS, size_t, table->kernel_count),
      PCL_INFO_STRING(CL_PROGRAM_KERNEL_NAMES, pcl_text_string(&names)),
      PCL_INFO(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl_bool, CL_FALSE),
      PCL_INFO(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, cl_bool, CL_FALSE),
  };
  const cl_int status = names.truncated ? pcl_out_of_memory(program->context)
                                        : pcl_answer(program->context, rows, PCL_COUNT_OF(rows), question);
  pcl_text_clear(&names);
  pcl_release(executable);
  return status;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, size_t param_value_size, void *param_value,
                        size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  const pcl_question question = {param_name, param_value_size, param_value, param_value_size_ret};
  if (param_name == CL_PROGRAM_BINARY_SIZES || param_name == CL_PROGRAM_BINARIES)
    return pcl_answer_binaries(program, question);
  if (param_name == CL_PROGRAM_NUM_KERNELS || param_name == CL_PROGRAM_KERNEL_NAMES ||
      param_name == CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT || param_name == CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT)
    return answer_about_executable(program, question);
  const pcl_info_row rows[] = {
      PCL_INFO(CL_PROGRAM_REFERENCE_COUNT, cl_uint, pcl_application_references(&program->object)),
      PCL_INFO(CL_PROGRAM_CONTEXT, cl_context, program->context),
      PCL_INFO(CL_PROGRAM_NUM_DEVICES, cl_uint, program->device_count),
      PCL_INFO_ARRAY(CL_PROGRAM_DEVICES, cl_device_id, program->devices, program->device_count),
      PCL_INFO_ARRAY(CL_PROGRAM_SOURCE, char, program->source ? program->source : "", program->source_size + 1),
      PCL_INFO_ARRAY(CL_PROGRAM_IL, char, program->il.data, program->il.size),
  };
  return pcl_answer(program->context, rows, PCL_COUNT_OF(rows), question);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param_name,
                             size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  cl_uint index;
  PCL_TRY(pcl_program_find_device(program, device, &index));
  pcl_acquire(pcl_lock_of(program));
  const bool is_building = program->slots[index].is_building;
  pcl_build *latest = pcl_retain(program->slots[index].latest);
  pcl_unlock(pcl_lock_of(program));

  const pcl_build *build = latest ? latest : &(pcl_build){.status = CL_BUILD_NONE, .options = ""};
  const pcl_info_row rows[] = {
      PCL_INFO(CL_PROGRAM_BUILD_STATUS, cl_build_status, is_building ? CL_BUILD_IN_PROGRESS : build->status),
      PCL_INFO_STRING(CL_PROGRAM_BUILD_OPTIONS, build->options),
      PCL_INFO_STRING(CL_PROGRAM_BUILD_LOG, pcl_text_string(&build->log)),
      PCL_INFO(CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, build->type),
      PCL_INFO(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t,
               build->executable ? build->executable->module.table->variables_size : 0),
  };
  const cl_int status =
      PCL_ANSWER(program->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
  pcl_release(latest);
  return status;
}
