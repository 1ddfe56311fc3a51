#include <stdint.h>
#include <string.h>

#include "src/api/capabilities.h"
#include "src/api/image.h"
#include "src/api/kernel.h"
#include "src/api/sampler.h"
#include "src/base/arithmetic.h"
#include "src/base/memory.h"

bool pcl_arguments_create(const pcl_kernel_info *info, const pcl_arguments *original, pcl_arguments *out) {
  const size_t memories_at = pcl_block_size_with_spans(info);
  const size_t states_at = memories_at + info->argument_count * sizeof(void *);
  *out = original ? *original : (pcl_arguments){.size = states_at + info->argument_count * sizeof(pcl_argument_state)};
  out->block = original ? pcl_duplicate(original->block, out->size) : pcl_allocate(1, out->size);
  if (!out->block) return false;
  out->memories = (void **)(out->block + memories_at);
  out->states = (pcl_argument_state *)(out->block + states_at);
  return true;
}

cl_int pcl_check_argument_index(cl_kernel kernel, cl_uint index) {
  PCL_TRY(pcl_check_handle(kernel, PCL_OBJECT_KERNEL));
  if (index < kernel->info->argument_count) return CL_SUCCESS;
  return pcl_fail(kernel->context, CL_INVALID_ARG_INDEX, "kernel %s has %u arguments, so none at index %u",
                  kernel->info->name, kernel->info->argument_count, index);
}

static cl_int reject(cl_kernel kernel, cl_uint index, cl_int error, const char *fault) {
  const pcl_argument_info *argument = &kernel->info->arguments[index];
  pcl_fail(kernel->context, error, "argument %u (%s %s) of kernel %s: %s", index, argument->type_name, argument->name,
           kernel->info->name, fault);
  return error;
}

// `value` has the argument's size in the block.
static void store(cl_kernel kernel, cl_uint index, const void *value, cl_mem memory, bool is_svm) {
  pcl_arguments *arguments = &kernel->arguments;
  const pcl_argument_info *argument = &kernel->info->arguments[index];
  memcpy(arguments->block + argument->offset, value, argument->size);
  pcl_block_spans(kernel->info, arguments->block)[index] =
      memory ? (pcl_span){(uintptr_t)memory->data, memory->size} : (pcl_span){0};
  arguments->memories[index] = memory;

  pcl_argument_state *state = &arguments->states[index];
  arguments->svm_count += (cl_uint)is_svm - state->is_svm;
  state->is_set = true;
  state->is_svm = is_svm;
}

static cl_int set_value(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  if (size != kernel->info->arguments[index].size)
    return reject(kernel, index, CL_INVALID_ARG_SIZE, "arg_size is not the size of that type");
  if (!value) return reject(kernel, index, CL_INVALID_ARG_VALUE, "arg_value is NULL");
  store(kernel, index, value, NULL, false);
  return CL_SUCCESS;
}

static cl_int set_local(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  if (value) return reject(kernel, index, CL_INVALID_ARG_VALUE, "arg_value must be NULL for local memory");
  if (size == 0) return reject(kernel, index, CL_INVALID_ARG_SIZE, "local memory needs a size");
  pcl_arguments *arguments = &kernel->arguments;
  arguments->states[index].local_size = size;
  arguments->local_size = arguments->padded_local_size = 0;
  for (cl_uint i = 0; i < kernel->info->argument_count; i++) {
    const size_t local_size = arguments->states[i].local_size;
    if (!local_size) continue;
    store(kernel, i, &arguments->padded_local_size, NULL, false);
    // If the padded size wraps, the plain one is too large to launch with.
    arguments->local_size = pcl_saturating_mad(arguments->local_size, 1, local_size);
    arguments->padded_local_size += pcl_round_up(local_size, PCL_MAX_ALIGNMENT);
  }
  return CL_SUCCESS;
}

// No value reads as a NULL handle.
static cl_int read_handle(cl_kernel kernel, cl_uint index, size_t size, const void *value, void **out) {
  if (size != sizeof *out) return reject(kernel, index, CL_INVALID_ARG_SIZE, "arg_size is not the size of a handle");
  if (value) memcpy((void *)out, value, sizeof *out);
  return CL_SUCCESS;
}

static cl_int check_context(cl_kernel kernel, cl_uint index, cl_context context) {
  if (context == kernel->context) return CL_SUCCESS;
  return reject(kernel, index, CL_INVALID_CONTEXT, "the value belongs to another context");
}

static cl_int set_buffer(cl_kernel kernel, cl_uint index, cl_mem buffer) {
  if (buffer && !pcl_is_buffer(buffer))
    return reject(kernel, index, CL_INVALID_MEM_OBJECT, "the value is not a buffer");
  if (buffer) PCL_TRY(check_context(kernel, index, buffer->context));
  const uint64_t address = buffer ? (uintptr_t)buffer->data : 0;
  store(kernel, index, &address, buffer, buffer && buffer->uses_svm);
  return CL_SUCCESS;
}

static cl_int set_image(cl_kernel kernel, cl_uint index, cl_mem image) {
  const pcl_argument_info *argument = &kernel->info->arguments[index];
  if (!pcl_is_image(image) || image->type != argument->image_type)
    return reject(kernel, index, CL_INVALID_MEM_OBJECT, "the value is not an image of that type");
  PCL_TRY(check_context(kernel, index, image->context));
  if ((argument->access_qualifier == CL_KERNEL_ARG_ACCESS_READ_ONLY && (image->flags & CL_MEM_WRITE_ONLY)) ||
      (argument->access_qualifier == CL_KERNEL_ARG_ACCESS_WRITE_ONLY && (image->flags & CL_MEM_READ_ONLY)))
    return reject(kernel, index, CL_INVALID_ARG_VALUE, "the image's flags forbid the access that the kernel declares");
  const pcl_image_view view = pcl_image_view_of(image);
  store(kernel, index, &view, image, image->uses_svm);
  return CL_SUCCESS;
}

static cl_int set_sampler(cl_kernel kernel, cl_uint index, cl_sampler sampler) {
  if (!pcl_object_is(sampler, PCL_OBJECT_SAMPLER))
    return reject(kernel, index, CL_INVALID_SAMPLER, "the value is not a sampler");
  PCL_TRY(check_context(kernel, index, sampler->context));
  store(kernel, index, &sampler->bits, NULL, false);
  return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value) {
  PCL_TRY(pcl_check_argument_index(kernel, arg_index));
  const pcl_argument_kind kind = kernel->info->arguments[arg_index].kind;
  if (kind == PCL_ARGUMENT_VALUE) return set_value(kernel, arg_index, arg_size, arg_value);
  if (kind == PCL_ARGUMENT_LOCAL) return set_local(kernel, arg_index, arg_size, arg_value);
  void *handle = NULL;
  PCL_TRY(read_handle(kernel, arg_index, arg_size, arg_value, &handle));
  if (kind == PCL_ARGUMENT_BUFFER) return set_buffer(kernel, arg_index, handle);
  return kind == PCL_ARGUMENT_IMAGE ? set_image(kernel, arg_index, handle) : set_sampler(kernel, arg_index, handle);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void *arg_value) {
  PCL_TRY(pcl_check_argument_index(kernel, arg_index));
  PCL_TRY(pcl_check_any_device(kernel->context, pcl_device_has_svm, "SVM"));
  if (kernel->info->arguments[arg_index].kind != PCL_ARGUMENT_BUFFER)
    return reject(kernel, arg_index, CL_INVALID_ARG_VALUE, "only a global or constant pointer can take an SVM pointer");
  const uint64_t address = (uintptr_t)arg_value;
  store(kernel, arg_index, &address, NULL, arg_value != NULL);
  pcl_block_spans(kernel->info, kernel->arguments.block)[arg_index].start = address;
  return CL_SUCCESS;
}

// Kernels can reach all of the host's memory anyway; what matters is that this one may.
cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info param_name, size_t param_value_size,
                           const void *param_value) {
  PCL_TRY(pcl_check_handle(kernel, PCL_OBJECT_KERNEL));
  PCL_TRY(pcl_check_any_device(kernel->context, pcl_device_has_svm, "SVM"));
  bool is_valid = false;
  if (param_name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
    is_valid = param_value_size % sizeof(void *) == 0 && (param_value || param_value_size == 0);
  if (param_name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM)
    is_valid = param_value_size == sizeof(cl_bool) && param_value;
  if (!is_valid) return pcl_fail(kernel->context, CL_INVALID_VALUE, "param_name is unknown, or its value is malformed");
  kernel->arguments.reaches_svm_indirectly = true;
  return CL_SUCCESS;
}
