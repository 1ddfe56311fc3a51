// Shared virtual memory. The devices that have it run kernels in the host's address space, so it is ordinary memory.
#include <stdint.h>

#include "src/api/capabilities.h"
#include "src/api/memory.h"
#include "src/base/arithmetic.h"

enum { MAX_SVM_ALIGNMENT = 4096 };

static cl_int check_allocation(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  PCL_TRY(pcl_check_any_device(context, pcl_device_has_svm, "SVM"));
  if ((flags & ~(cl_svm_mem_flags)(PCL_KERNEL_ACCESS_FLAGS | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)) ||
      !pcl_has_one_bit_at_most(flags & PCL_KERNEL_ACCESS_FLAGS) ||
      ((flags & CL_MEM_SVM_ATOMICS) && !(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER)))
    return pcl_fail(context, CL_INVALID_VALUE, "the SVM flags are unknown or do not go together");
  if (size == 0 || size > pcl_max_allocation(context))
    return pcl_fail(context, CL_INVALID_VALUE, "the size must be from 1 to CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  if (!pcl_has_one_bit_at_most(alignment) || alignment > MAX_SVM_ALIGNMENT)
    return pcl_fail(context, CL_INVALID_VALUE, "the alignment must be a power of two up to %d", MAX_SVM_ALIGNMENT);
  return CL_SUCCESS;
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  if (check_allocation(context, flags, size, alignment) != CL_SUCCESS) return NULL;
  return pcl_svm_allocate(context, size, alignment);
}

void clSVMFree(cl_context context, void *svm_pointer) {
  if (svm_pointer && pcl_object_is(context, PCL_OBJECT_CONTEXT)) pcl_svm_free(context, svm_pointer);
}

static cl_int check_svm_queue(cl_command_queue queue) {
  PCL_TRY(pcl_check_queue(queue));
  if (pcl_device_has_svm(queue->device)) return CL_SUCCESS;
  return pcl_fail(queue->context, CL_INVALID_OPERATION, "the queue's device has no SVM");
}

// Memory that clSVMAlloc did not give is the application's own, of a size that we cannot know.
static cl_int check_svm_range(cl_command_queue queue, const void *pointer, size_t size) {
  PCL_TRY(check_svm_queue(queue));
  if (!pointer) return pcl_fail(queue->context, CL_INVALID_VALUE, "an SVM pointer is NULL");
  const size_t available = pcl_svm_size_from(queue->context, pointer);
  if (size <= (available ? available : PTRDIFF_MAX)) return CL_SUCCESS;
  return pcl_fail(queue->context, CL_INVALID_VALUE, "%zu bytes run past the end of the SVM allocation", size);
}

cl_int clEnqueueSVMFree(cl_command_queue command_queue, cl_uint num_svm_pointers, void *svm_pointers[],
                        pcl_svm_free_callback pfn_free_func, void *user_data, cl_uint num_events_in_wait_list,
                        const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_svm_queue(command_queue));
  if (!pcl_list_is_consistent(num_svm_pointers, (const void *)svm_pointers))
    return pcl_fail(command_queue->context, CL_INVALID_VALUE, "svm_pointers and num_svm_pointers disagree");
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const pcl_command command = {.type = CL_COMMAND_SVM_FREE,
                               .action = PCL_ACTION_FREE_SVM,
                               .payload = {(const void *)svm_pointers, num_svm_pointers * sizeof(void *)},
                               .free_svm = {pfn_free_func, user_data}};
  return pcl_enqueue(&request, &command);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue command_queue, cl_bool blocking_copy, void *dst_ptr, const void *src_ptr,
                          size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event) {
  PCL_TRY(check_svm_range(command_queue, dst_ptr, size));
  PCL_TRY(check_svm_range(command_queue, src_ptr, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_copy};
  return pcl_enqueue_disjoint_copy(&request, CL_COMMAND_SVM_MEMCPY, pcl_linear_transfer(dst_ptr, src_ptr, size), NULL,
                                   NULL);
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void *svm_ptr, const void *pattern, size_t pattern_size,
                           size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
  PCL_TRY(check_svm_range(command_queue, svm_ptr, size));
  PCL_TRY(pcl_check_pattern(command_queue->context, pattern, pattern_size, (uintptr_t)svm_ptr, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_fill(&request, CL_COMMAND_SVM_MEMFILL, pcl_linear_transfer(svm_ptr, NULL, size),
                          (pcl_bytes){pattern, pattern_size}, NULL);
}

cl_int clEnqueueSVMMap(cl_command_queue command_queue, cl_bool blocking_map, cl_map_flags flags, void *svm_ptr,
                       size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_svm_range(command_queue, svm_ptr, size));
  PCL_TRY(pcl_check_map_flags(command_queue->context, flags));
  if (size == 0) return pcl_fail(command_queue->context, CL_INVALID_VALUE, "the size to map is zero");
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_map};
  return pcl_enqueue_nothing(&request, CL_COMMAND_SVM_MAP);
}

cl_int clEnqueueSVMUnmap(cl_command_queue command_queue, void *svm_ptr, cl_uint num_events_in_wait_list,
                         const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_svm_range(command_queue, svm_ptr, 0));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_nothing(&request, CL_COMMAND_SVM_UNMAP);
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue command_queue, cl_uint num_svm_pointers, const void **svm_pointers,
                              const size_t *sizes, cl_mem_migration_flags flags, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_svm_queue(command_queue));
  if (!num_svm_pointers || !svm_pointers)
    return pcl_fail(command_queue->context, CL_INVALID_VALUE, "the list of pointers is empty");
  for (cl_uint i = 0; i < num_svm_pointers; i++)
    PCL_TRY(check_svm_range(command_queue, svm_pointers[i], sizes ? sizes[i] : 0));
  PCL_TRY(pcl_check_migration_flags(command_queue->context, flags));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_nothing(&request, CL_COMMAND_SVM_MIGRATE_MEM);
}
