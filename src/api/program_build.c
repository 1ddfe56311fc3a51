// Building, compiling and linking. Each finishes within its call, and then calls the callback if there is one.
#include "src/api/program.h"
#include "src/api/program_binary.h"
#include "src/api/program_cache.h"
#include "src/api/program_intermediate.h"
#include "src/api/program_precompiled.h"
#include "src/api/program_tools.h"
#include "src/base/memory.h"
#include "src/base/sync.h"
#include "src/base/trace.h"
#include "src/base/words.h"

typedef void(CL_CALLBACK *build_callback)(cl_program program, void *user_data);

static const char no_compiler[] =
    "the runtime archive has no compiler: precompile the whole program with portablecl-cc, and call clBuildProgram";

typedef struct request {
  cl_program program;
  cl_uint device_count;  // zero for all of the program's
  const cl_device_id *devices;
  const char *options;
  build_callback notify;
  void *user_data;
  // Makes the module for one device, or leaves it empty if there is nothing to make it from.
  cl_int (*make)(const struct request *request, cl_uint device_index, pcl_module *out, pcl_build *build);
  cl_program_binary_type type_without_kernels;
  const pcl_header *headers;
  const cl_program *inputs;
  cl_uint input_count;  // of whichever there are
  bool repeats_precompiled;
} request;

// Building for a device also builds for its sub-devices.
static bool is_chosen(const request *job, cl_uint index) {
  if (!job->devices) return true;
  for (cl_device_id device = job->program->devices[index]; device; device = device->parent)
    if (pcl_device_index(job->devices, job->device_count, device) < job->device_count) return true;
  return false;
}

static const pcl_language *language_of(const request *job, cl_uint index) {
  return &job->program->devices[index]->info->language;
}

static bool has_source(cl_program program, cl_uint index) {
  return pcl_program_source(program, index, false).text.data;
}

static pcl_source source_of(const request *job, cl_uint index) {
  pcl_source source = pcl_program_source(job->program, index, !job->repeats_precompiled);
  source.options = job->options;
  source.tools = pcl_tools_for_all;
  source.headers = job->headers;
  source.header_count = job->input_count;
  return source;
}

static cl_int build_source(const request *job, cl_uint index, pcl_module *out, pcl_build *build) {
  const pcl_source source = source_of(job, index);
  return pcl_cached_build(language_of(job, index), &source, out, &build->log);
}

static cl_int find_or_build_source(const request *job, cl_uint index, pcl_module *out, pcl_build *build) {
  const pcl_source source = source_of(job, index);
  cl_device_id device = job->program->devices[index];
  const portablecl_program *precompiled = NULL;
  const bool needs_source = pcl_has_compiler() && pcl_tools_need_source(device, build->option_tools);
  if (!source.specialization_count && !needs_source)
    PCL_TRY(pcl_find_precompiled(device, &source, &precompiled, &build->log));
  if (!precompiled) return build_source(job, index, out, build);
  build->is_precompiled = true;
  return pcl_open_precompiled(device, precompiled, &source, out, &build->log);
}

static cl_int compile_source(const request *job, cl_uint index, pcl_module *out, pcl_build *build) {
  const pcl_source source = source_of(job, index);
  return pcl_cached_compile(language_of(job, index), &source, out, &build->log);
}

// Without source, the options took effect when the object or the binary was made.
static cl_int build_program(const request *job, cl_uint index, pcl_module *out, pcl_build *build) {
  cl_program program = job->program;
  if (has_source(program, index)) return find_or_build_source(job, index, out, build);
  if (program->precompiled)
    return pcl_open_precompiled(program->devices[index], program->precompiled, NULL, out, &build->log);
  return pcl_build_binary(&program->slots[index].binary->given, out, &build->log);
}

// The caller releases it. NULL unless the program has an object or a library for the device.
static pcl_build *linkable_build(cl_program program, cl_device_id device) {
  const cl_uint index = pcl_device_index(program->devices, program->device_count, device);
  pcl_build *build = index < program->device_count ? pcl_program_latest(program, index) : NULL;
  if (build && (build->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || build->type == CL_PROGRAM_BINARY_TYPE_LIBRARY))
    return build;
  pcl_release(build);
  return NULL;
}

static cl_int link_inputs(const request *job, cl_uint index, pcl_module *out, pcl_build *build) {
  pcl_build **builds = (pcl_build **)pcl_allocate(job->input_count, sizeof(pcl_build *));
  pcl_bytes *bitcodes = pcl_allocate(job->input_count, sizeof *bitcodes);
  cl_int status = builds && bitcodes ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
  cl_uint count = 0;
  for (cl_uint i = 0; status == CL_SUCCESS && i < job->input_count; i++) {
    builds[count] = linkable_build(job->inputs[i], job->program->devices[index]);
    if (!builds[count]) continue;
    bitcodes[count] = builds[count]->bitcode;
    build->has_argument_info |= builds[count]->has_argument_info;
    count++;
  }
  if (count) status = pcl_cached_link(bitcodes, count, job->options, out, &build->log);
  for (cl_uint i = 0; i < count; i++) pcl_release(builds[i]);
  pcl_free((void *)builds);
  pcl_free(bitcodes);
  return status;
}

static cl_int check_precision(const request *job, cl_uint index, pcl_build *build) {
  static const char option[] = "-cl-fp32-correctly-rounded-divide-sqrt";
  const bool is_able = job->program->devices[index]->info->single_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  if (is_able || job->inputs || !pcl_has_word(build->options, option)) return CL_SUCCESS;
  pcl_text_format(&build->log, "error: the device does not support %s\n", option);
  return job->type_without_kernels ? CL_COMPILE_PROGRAM_FAILURE : CL_BUILD_PROGRAM_FAILURE;
}

static cl_int build_for_device(const request *job, cl_uint index, pcl_build *build) {
  pcl_module module = {0};
  cl_int status = check_precision(job, index, build);
  if (!pcl_tools_of_options(job->options, &build->option_tools)) status = CL_OUT_OF_HOST_MEMORY;
  if (status == CL_SUCCESS) status = job->make(job, index, &module, build);
  if (status == CL_SUCCESS && module.table) {
    pcl_give_tools(job->program->devices[index], build->option_tools, &module, &build->log);
    status = job->program->devices[index]->ops->load(module, &build->executable, &build->log);
    if (status != CL_SUCCESS) pcl_module_free(module);
  }
  if (status != CL_SUCCESS) {
    build->status = CL_BUILD_ERROR;
  } else if (module.bitcode.data || module.table) {
    build->status = CL_BUILD_SUCCESS;
    build->bitcode = module.bitcode;
    build->type = module.table ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE : job->type_without_kernels;
  }
  return status;
}

// Threads may race to do this, and all get the winner's build.
pcl_build *pcl_program_exportable(cl_program program, cl_uint index) {
  pcl_build *latest = pcl_program_latest(program, index);
  if (!latest || !latest->is_precompiled || !pcl_has_compiler()) return latest;
  pcl_acquire(pcl_lock_of(program));
  const bool is_made = latest->compiled != NULL;
  pcl_unlock(pcl_lock_of(program));
  pcl_build *made = is_made ? NULL : pcl_build_create(latest->options);
  pcl_fork_block();
  if (made)
    build_for_device(&(request){program, .options = made->options, .make = build_source, .repeats_precompiled = true},
                     index, made);
  pcl_fork_unblock();
  pcl_acquire(pcl_lock_of(program));
  if (!latest->compiled) latest->compiled = pcl_retain(made);
  pcl_build *compiled = pcl_retain(latest->compiled);
  pcl_unlock(pcl_lock_of(program));
  pcl_release(made);
  pcl_release(latest);
  return compiled;
}

// From the same source, a device gets what an earlier one of its kind got. The caller releases it.
static pcl_build *shared_build(const request *job, cl_uint index) {
  cl_program program = job->program;
  for (cl_uint i = 0; (program->source || program->il.data || program->precompiled) && i < index; i++)
    if (is_chosen(job, i) && program->devices[i]->info == program->devices[index]->info)
      return pcl_program_latest(program, i);
  return NULL;
}

// Marks the chosen devices as being built, unless that would pull a program from under its kernels or another build.
static bool begin(const request *job) {
  cl_program program = job->program;
  pcl_acquire(pcl_lock_of(program));
  bool is_free = program->kernel_count == 0;
  for (cl_uint i = 0; i < program->device_count; i++) is_free &= !(is_chosen(job, i) && program->slots[i].is_building);
  for (cl_uint i = 0; is_free && i < program->device_count; i++) program->slots[i].is_building |= is_chosen(job, i);
  pcl_unlock(pcl_lock_of(program));
  return is_free;
}

static void publish(cl_program program, cl_uint index, pcl_build *build) {
  pcl_acquire(pcl_lock_of(program));
  pcl_build *previous = program->slots[index].latest;
  program->slots[index].latest = build;
  program->slots[index].is_building = false;
  pcl_unlock(pcl_lock_of(program));
  pcl_release(previous);
}

static cl_int build_all(const request *job) {
  cl_int first_error = CL_SUCCESS;
  for (cl_uint i = 0; i < job->program->device_count; i++) {
    if (!is_chosen(job, i)) continue;
    pcl_build *build = shared_build(job, i);
    if (!build) {
      build = pcl_build_create(job->options);
      const cl_int status = build ? build_for_device(job, i, build) : CL_OUT_OF_HOST_MEMORY;
      if (first_error == CL_SUCCESS) first_error = status;
    }
    publish(job->program, i, build);
  }
  return first_error;
}

static void trace_build(const request *job, uint64_t start_ns) {
  const char *name = job->inputs ? "link" : job->type_without_kernels ? "compile" : "build";
  pcl_trace_slice("build", name, start_ns, (pcl_trace_detail[]){{"options", job->options ? job->options : ""}, {0}});
}

static cl_int carry_out(const request *job) {
  cl_context context = job->program->context;
  const uint64_t start_ns = pcl_trace_clock();
  pcl_fork_block();
  const bool began = begin(job);
  const cl_int status = began ? build_all(job) : CL_INVALID_OPERATION;
  pcl_fork_unblock();
  if (pcl_is_tracing) trace_build(job, start_ns);
  if (!began) return pcl_fail(context, status, "the program has kernels, or is being built");
  if (status == CL_OUT_OF_HOST_MEMORY) return pcl_out_of_memory(context);
  if (status != CL_SUCCESS) pcl_fail(context, status, "the program did not build: CL_PROGRAM_BUILD_LOG says why");
  if (status == CL_INVALID_LINKER_OPTIONS) return status;  // the link never began, and the program is not returned
  if (job->notify) job->notify(job->program, job->user_data);
  return status;
}

static cl_int check_request(cl_context context, const request *job) {
  if (!pcl_list_is_consistent(job->device_count, (const void *)job->devices))
    return pcl_fail(context, CL_INVALID_VALUE, "device_list and num_devices disagree");
  if (!job->notify && job->user_data)
    return pcl_fail(context, CL_INVALID_VALUE, "user_data is given without pfn_notify");
  for (cl_uint i = 0, index; i < job->device_count; i++)
    PCL_TRY(job->program ? pcl_program_find_device(job->program, job->devices[i], &index)
                         : pcl_check_device_of(context, job->devices[i]));
  return CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                      build_callback pfn_notify, void *user_data) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  const request job = {program, num_devices, device_list, options, pfn_notify, user_data, .make = build_program};
  PCL_TRY(check_request(program->context, &job));
  if (!has_source(program, 0) && !program->precompiled && !program->slots[0].binary)
    return pcl_fail(program->context, CL_INVALID_OPERATION, "a linked program has no source or binary to build");
  return carry_out(&job);
}

static cl_int check_headers(cl_context context, cl_uint count, const cl_program *programs, const char **names) {
  if (!pcl_list_is_consistent(count, (const void *)programs) || !pcl_list_is_consistent(count, (const void *)names))
    return pcl_fail(context, CL_INVALID_VALUE, "the headers, their names and their number disagree");
  for (cl_uint i = 0; i < count; i++) {
    if (!pcl_object_is(programs[i], PCL_OBJECT_PROGRAM))
      return pcl_fail(context, CL_INVALID_PROGRAM, "header %u is not a program", i);
    if (!names[i]) return pcl_fail(context, CL_INVALID_VALUE, "header %u has no name", i);
    if (!programs[i]->source) return pcl_fail(context, CL_INVALID_OPERATION, "header %u has no source", i);
  }
  return CL_SUCCESS;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                        cl_uint num_input_headers, const cl_program *input_headers, const char **header_include_names,
                        build_callback pfn_notify, void *user_data) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  request job = {program,
                 num_devices,
                 device_list,
                 options,
                 pfn_notify,
                 user_data,
                 .make = compile_source,
                 .type_without_kernels = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                 .input_count = num_input_headers};
  PCL_TRY(check_request(program->context, &job));
  PCL_TRY(check_headers(program->context, num_input_headers, input_headers, header_include_names));
  for (cl_uint i = 0; i < program->device_count; i++)
    if (is_chosen(&job, i) && !has_source(program, i))
      return pcl_fail(program->context, CL_INVALID_OPERATION, "the program has no source, SPIR-V or SPIR");
  if (!pcl_has_compiler()) return pcl_fail(program->context, CL_COMPILER_NOT_AVAILABLE, no_compiler);

  pcl_header *headers = pcl_allocate(num_input_headers, sizeof *headers);
  if (!headers) return pcl_out_of_memory(program->context);
  for (cl_uint i = 0; i < num_input_headers; i++)
    headers[i] = (pcl_header){header_include_names[i], {input_headers[i]->source, input_headers[i]->source_size}};
  job.headers = headers;
  const cl_int status = carry_out(&job);
  pcl_free(headers);
  return status;
}

// For each device, either all of the inputs have something to link or none has; and some device has.
static cl_int check_inputs(cl_context context, const request *job, cl_uint device_count, const cl_device_id *devices) {
  if (!job->input_count || !job->inputs) return pcl_fail(context, CL_INVALID_VALUE, "there are no programs to link");
  for (cl_uint i = 0; i < job->input_count; i++)
    if (!pcl_object_is(job->inputs[i], PCL_OBJECT_PROGRAM))
      return pcl_fail(context, CL_INVALID_PROGRAM, "input %u is not a program", i);
  bool has_work = false, is_partial = false;
  for (cl_uint d = 0; d < device_count; d++) {
    cl_uint linkable = 0;
    for (cl_uint i = 0; i < job->input_count; i++) {
      pcl_build *build = linkable_build(job->inputs[i], devices[d]);
      linkable += build != NULL;
      pcl_release(build);
    }
    has_work |= linkable > 0;
    is_partial |= linkable > 0 && linkable < job->input_count;
  }
  if (has_work && !is_partial) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_OPERATION, "an input has no compiled object or library for a device");
}

static cl_int link_program(cl_context context, request *job) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  PCL_TRY(check_request(context, job));
  if (!pcl_has_compiler()) return pcl_fail(context, CL_LINKER_NOT_AVAILABLE, no_compiler);
  const cl_uint device_count = job->devices ? job->device_count : context->device_count;
  const cl_device_id *devices = job->devices ? job->devices : context->devices;
  PCL_TRY(check_inputs(context, job, device_count, devices));
  PCL_TRY(pcl_program_create(context, device_count, devices, &job->program));
  const cl_int status = carry_out(job);
  if (status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE) return status;  // a failed one is kept for its log
  clReleaseProgram(job->program);
  job->program = NULL;
  return status;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                         cl_uint num_input_programs, const cl_program *input_programs, build_callback pfn_notify,
                         void *user_data, cl_int *errcode_ret) {
  request job = {NULL,
                 num_devices,
                 device_list,
                 options,
                 pfn_notify,
                 user_data,
                 .make = link_inputs,
                 .type_without_kernels = CL_PROGRAM_BINARY_TYPE_LIBRARY,
                 .inputs = input_programs,
                 .input_count = num_input_programs};
  pcl_store_error(errcode_ret, link_program(context, &job));
  return job.program;
}
