// The commands that run kernels.
#include <CL/cl_ext.h>
#include <inttypes.h>
#include <stdint.h>
#include <string.h>

#include "src/api/capabilities.h"
#include "src/api/checked_launch.h"
#include "src/api/kernel.h"
#include "src/api/memory.h"
#include "src/base/arithmetic.h"
#include "src/base/memory.h"

typedef struct nd_range {
  cl_uint dimensions;
  const size_t *offset, *global, *local;
} nd_range;

static cl_int check_arguments(cl_kernel kernel, const pcl_kernel_info *info, cl_device_id device) {
  const pcl_arguments *arguments = &kernel->arguments;
  for (cl_uint i = 0; i < info->argument_count; i++) {
    const bool is_gone = arguments->memories[i] && !pcl_object_is(arguments->memories[i], PCL_OBJECT_MEMORY);
    if (!arguments->states[i].is_set || is_gone)
      return pcl_fail(kernel->context, CL_INVALID_KERNEL_ARGS, "argument %u (%s) of kernel %s has %s", i,
                      info->arguments[i].name, info->name, is_gone ? "been released" : "not been set");
  }
  if (pcl_fits(info->local_memory_size, arguments->local_size, device->info->local_memory_size)) return CL_SUCCESS;
  return pcl_fail(kernel->context, CL_OUT_OF_RESOURCES,
                  "kernel %s needs more than the %" PRIu64 " bytes of local memory", info->name,
                  device->info->local_memory_size);
}

// A buffer over SVM is to such a device a buffer like any other.
static cl_int check_no_svm_pointers(cl_kernel kernel) {
  const pcl_arguments *arguments = &kernel->arguments;
  for (cl_uint i = 0; i < kernel->info->argument_count; i++)
    if (arguments->states[i].is_svm && !arguments->memories[i])
      return pcl_fail(kernel->context, CL_INVALID_OPERATION,
                      "argument %u of kernel %s is an SVM pointer, and the queue's device has no SVM", i,
                      kernel->info->name);
  return CL_SUCCESS;
}

// No global size means an empty range.
static cl_int read_global_range(cl_command_queue queue, const nd_range *range, pcl_launch_header *out) {
  if (range->dimensions < 1 || range->dimensions > 3)
    return pcl_fail(queue->context, CL_INVALID_WORK_DIMENSION, "work_dim is %u, not 1, 2 or 3", range->dimensions);
  *out = (pcl_launch_header){.global_size = {1, 1, 1}, .work_dim = range->dimensions};
  const uint64_t max_id = UINT64_MAX >> (64 - queue->device->info->language.address_bits);
  uint64_t items = 1;
  for (cl_uint d = 0; d < range->dimensions; d++) {
    out->global_size[d] = range->global ? range->global[d] : 0;
    out->global_offset[d] = range->offset ? range->offset[d] : 0;
    items = pcl_saturating_mad(items, out->global_size[d], 0);
  }
  if (items >= max_id) return pcl_fail(queue->context, CL_INVALID_GLOBAL_WORK_SIZE, "the work-items overflow size_t");
  for (cl_uint d = 0; d < range->dimensions; d++)
    if (!pcl_fits(out->global_offset[d], out->global_size[d], max_id))
      return pcl_fail(queue->context, CL_INVALID_GLOBAL_OFFSET, "ids in dimension %u overflow size_t", d);
  return CL_SUCCESS;
}

// Leaves the local size as zeros if neither the application nor the kernel gives one.
static cl_int read_local_size(cl_command_queue queue, const pcl_kernel_info *info, const nd_range *range,
                              pcl_launch_header *header) {
  cl_context context = queue->context;
  const uint32_t *required = info->required_local_size;
  if (!range->local && !required[0]) return CL_SUCCESS;
  const size_t limit = queue->device->info->max_work_group_size;
  uint64_t *local = header->local_size, items = 1;
  for (cl_uint d = 0; d < 3; d++) {
    local[d] = 1;
    if (d < range->dimensions) local[d] = range->local ? range->local[d] : required[d];
    if (required[0] && local[d] != required[d])
      return pcl_fail(context, CL_INVALID_WORK_GROUP_SIZE, "kernel %s requires a local size of %u x %u x %u",
                      info->name, required[0], required[1], required[2]);
    if (local[d] > limit)
      return pcl_fail(context, CL_INVALID_WORK_ITEM_SIZE, "the local size in dimension %u is over %zu", d, limit);
    items *= local[d];
  }
  if (items == 0 || items > limit)
    return pcl_fail(context, CL_INVALID_WORK_GROUP_SIZE, "a group has %" PRIu64 " work-items, not 1 to %zu", items,
                    limit);
  for (cl_uint d = 0; info->needs_uniform_groups && d < range->dimensions; d++)
    if (header->global_size[d] % local[d] != 0)
      return pcl_fail(context, CL_INVALID_WORK_GROUP_SIZE,
                      "in dimension %u, the local size %" PRIu64 " does not divide the global size %" PRIu64, d,
                      local[d], header->global_size[d]);
  return CL_SUCCESS;
}

static cl_int find_form(cl_command_queue queue, cl_kernel kernel, const pcl_kernel_form **out) {
  PCL_TRY(pcl_check_queue(queue));
  if (!pcl_object_is(kernel, PCL_OBJECT_KERNEL))
    return pcl_fail(queue->context, CL_INVALID_KERNEL, "the handle is not a kernel");
  if (kernel->context != queue->context)
    return pcl_fail(queue->context, CL_INVALID_CONTEXT, "the kernel belongs to another context");
  *out = pcl_kernel_form_for(kernel, queue->device);
  if (*out) return CL_SUCCESS;
  return pcl_fail(queue->context, CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for the queue's device");
}

static cl_int enqueue_kernel(const pcl_request *request, cl_command_type type, cl_kernel kernel,
                             const nd_range *range) {
  cl_command_queue queue = request->queue;
  const pcl_kernel_form *form = NULL;
  const cl_int found = find_form(queue, kernel, &form);
  if (!form) return found;
  const pcl_kernel_info *info = form->info;
  PCL_TRY(check_arguments(kernel, info, queue->device));
  const pcl_arguments *arguments = &kernel->arguments;
  const bool names_svm = arguments->svm_count || arguments->reaches_svm_indirectly;
  const bool uses_svm = names_svm && pcl_device_has_svm(queue->device);
  if (names_svm && !uses_svm) PCL_TRY(check_no_svm_pointers(kernel));
  pcl_launch_header header = {0};
  PCL_TRY(read_global_range(queue, range, &header));
  if (pcl_item_count(&header) == 0) return pcl_enqueue_nothing(request, type);
  PCL_TRY(read_local_size(queue, info, range, &header));
  queue->device->ops->choose_local_size(queue->device, info, &header);
  for (int d = 0; d < 3; d++) header.group_count[d] = pcl_divide_up(header.global_size[d], header.local_size[d]);

  const pcl_command command = {.type = type,
                               .action = PCL_ACTION_LAUNCH,
                               .payload = {arguments->block, pcl_block_size_with_spans(info)},
                               .held = arguments->memories,
                               .held_count = info->argument_count,
                               .launch = {.device = queue->device,
                                          .executable = form->executable,
                                          .kernel = info,
                                          .local_arguments_size = arguments->padded_local_size,
                                          .tools = pcl_tools_on(queue->device, form->executable, info),
                                          .uses_svm = uses_svm},
                               .header = &header};
  if (command.launch.tools & PCL_CHECKING_TOOLS) return pcl_enqueue_checked(request, command, kernel);
  return pcl_enqueue(request, &command);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const nd_range range = {work_dim, global_work_offset, global_work_size, local_work_size};
  return enqueue_kernel(&request, CL_COMMAND_NDRANGE_KERNEL, kernel, &range);
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel, cl_uint num_events_in_wait_list,
                     const cl_event *event_wait_list, cl_event *event) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const size_t one = 1;
  return enqueue_kernel(&request, CL_COMMAND_TASK, kernel, &(nd_range){1, NULL, &one, &one});
}

cl_int clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                                            const size_t *global_work_offset, const size_t *global_work_size,
                                            size_t *suggested_local_work_size) {
  const pcl_kernel_form *form = NULL;
  const cl_int found = find_form(command_queue, kernel, &form);
  if (!form) return found;
  PCL_TRY(check_arguments(kernel, form->info, command_queue->device));
  const nd_range range = {work_dim, global_work_offset, global_work_size, NULL};
  pcl_launch_header header = {0};
  PCL_TRY(read_global_range(command_queue, &range, &header));
  if (pcl_item_count(&header) == 0) return pcl_fail(kernel->context, CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty");
  if (!suggested_local_work_size)
    return pcl_fail(kernel->context, CL_INVALID_VALUE, "suggested_local_work_size is NULL");
  PCL_TRY(read_local_size(command_queue, form->info, &range, &header));
  // A kernel that cannot tell is run in groups that no application could ask for.
  pcl_kernel_info observer = *form->info;
  observer.observes_group = true;
  command_queue->device->ops->choose_local_size(command_queue->device, &observer, &header);
  for (cl_uint d = 0; d < work_dim; d++) suggested_local_work_size[d] = (size_t)header.local_size[d];
  return CL_SUCCESS;
}

static cl_int check_native_buffers(cl_command_queue queue, pcl_bytes arguments, cl_uint count, const cl_mem *buffers,
                                   const void **locations) {
  if (!pcl_list_is_consistent(count, (const void *)buffers) || !pcl_list_is_consistent(count, (const void *)locations))
    return pcl_fail(queue->context, CL_INVALID_VALUE, "mem_list, args_mem_loc and num_mem_objects disagree");
  for (cl_uint i = 0; i < count; i++) {
    if (!pcl_fits((uintptr_t)locations[i] - (uintptr_t)arguments.data, sizeof(void *), arguments.size))
      return pcl_fail(queue->context, CL_INVALID_VALUE, "args_mem_loc[%u] is not within args", i);
    if (buffers[i]) PCL_TRY(pcl_check_buffer(queue, buffers[i], 0));
  }
  return CL_SUCCESS;
}

cl_int clEnqueueNativeKernel(cl_command_queue command_queue, void(CL_CALLBACK *user_func)(void *), void *args,
                             size_t cb_args, cl_uint num_mem_objects, const cl_mem *mem_list, const void **args_mem_loc,
                             cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_queue(command_queue));
  cl_context context = command_queue->context;
  if (!pcl_device_is_host(command_queue->device))
    return pcl_fail(context, CL_INVALID_OPERATION, "the queue's device has no native kernels");
  if (!user_func) return pcl_fail(context, CL_INVALID_VALUE, "user_func is NULL");
  if (!pcl_list_is_consistent(cb_args, args)) return pcl_fail(context, CL_INVALID_VALUE, "args and cb_args disagree");
  PCL_TRY(check_native_buffers(command_queue, (pcl_bytes){args, cb_args}, num_mem_objects, mem_list, args_mem_loc));

  char *arguments = pcl_duplicate(args, cb_args);
  if (!arguments) return pcl_out_of_memory(context);
  for (cl_uint i = 0; i < num_mem_objects; i++) {
    const void *address = mem_list[i] ? mem_list[i]->data : NULL;
    memcpy(arguments + ((const char *)args_mem_loc[i] - (const char *)args), (const void *)&address, sizeof address);
  }
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const pcl_command command = {.type = CL_COMMAND_NATIVE_KERNEL,
                               .action = PCL_ACTION_NATIVE,
                               .payload = {arguments, cb_args},
                               .held = (void *const *)mem_list,
                               .held_count = num_mem_objects,
                               .native = user_func};
  const cl_int status = pcl_enqueue(&request, &command);
  pcl_free(arguments);
  return status;
}
