#include <inttypes.h>

#include "src/api/box.h"
#include "src/api/memory.h"
#include "src/base/arithmetic.h"

static cl_int create_buffer(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, size_t size,
                            void *host_ptr, cl_mem *out) {
  struct _cl_mem draft;
  PCL_TRY(pcl_memory_draft(context, properties, flags, host_ptr, &draft));
  const size_t svm_size = host_ptr ? pcl_svm_size_from(context, host_ptr) : 0;
  const cl_ulong limit = svm_size ? svm_size : pcl_max_allocation(context);
  if (size == 0 || size > limit)
    return pcl_fail(context, CL_INVALID_BUFFER_SIZE, "the size is %zu, and must be from 1 to %" PRIu64, size, limit);
  draft.size = size;
  PCL_TRY(pcl_memory_create(&draft, out));
  if (flags & CL_MEM_COPY_HOST_PTR) {
    const pcl_transfer contents = pcl_linear_transfer((*out)->data, host_ptr, size);
    pcl_copy(&contents);
  }
  return CL_SUCCESS;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                    size_t size, void *host_ptr, cl_int *errcode_ret) {
  cl_mem buffer = NULL;
  pcl_store_error(errcode_ret, create_buffer(context, properties, flags, size, host_ptr, &buffer));
  return buffer;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr, cl_int *errcode_ret) {
  return clCreateBufferWithProperties(context, NULL, flags, size, host_ptr, errcode_ret);
}

static cl_int create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const cl_buffer_region *region, cl_mem *out) {
  PCL_TRY(pcl_check_handle(parent, PCL_OBJECT_MEMORY));
  cl_context context = parent->context;
  if (!pcl_is_buffer(parent)) return pcl_fail(context, CL_INVALID_MEM_OBJECT, "an image cannot have sub-buffers");
  if (parent->parent) return pcl_fail(context, CL_INVALID_MEM_OBJECT, "a sub-buffer cannot have sub-buffers");
  PCL_TRY(pcl_check_memory_flags(context, flags));
  if (type != CL_BUFFER_CREATE_TYPE_REGION || !region)
    return pcl_fail(context, CL_INVALID_VALUE, "a sub-buffer needs CL_BUFFER_CREATE_TYPE_REGION and a region");
  PCL_TRY(pcl_check_range(parent, region->origin, region->size));
  struct _cl_mem draft = {.context = context, .type = CL_MEM_OBJECT_BUFFER, .flags = flags, .size = region->size};
  PCL_TRY(pcl_memory_draft_view(parent, region->origin, &draft));
  if (region->size == 0) return pcl_fail(context, CL_INVALID_BUFFER_SIZE, "the region's size is zero");
  if (region->origin % PCL_MAX_ALIGNMENT != 0)
    return pcl_fail(context, CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin %zu is not a multiple of %d", region->origin,
                    PCL_MAX_ALIGNMENT);
  return pcl_memory_create(&draft, out);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
                         const void *buffer_create_info, cl_int *errcode_ret) {
  cl_mem sub_buffer = NULL;
  pcl_store_error(errcode_ret, create_sub_buffer(buffer, flags, buffer_create_type, buffer_create_info, &sub_buffer));
  return sub_buffer;
}

static cl_int check_host_transfer(cl_command_queue queue, cl_mem buffer, unsigned host_access, const void *ptr) {
  PCL_TRY(pcl_check_buffer(queue, buffer, host_access));
  return ptr ? CL_SUCCESS : pcl_fail(queue->context, CL_INVALID_VALUE, "ptr is NULL");
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, size_t offset,
                           size_t size, void *ptr, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
  PCL_TRY(check_host_transfer(command_queue, buffer, PCL_HOST_READS, ptr));
  PCL_TRY(pcl_check_range(buffer, offset, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_read};
  return pcl_enqueue_copy(&request, CL_COMMAND_READ_BUFFER, pcl_linear_transfer(ptr, buffer->data + offset, size), NULL,
                          buffer);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write, size_t offset,
                            size_t size, const void *ptr, cl_uint num_events_in_wait_list,
                            const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_host_transfer(command_queue, buffer, PCL_HOST_WRITES, ptr));
  PCL_TRY(pcl_check_range(buffer, offset, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_write};
  return pcl_enqueue_copy(&request, CL_COMMAND_WRITE_BUFFER, pcl_linear_transfer(buffer->data + offset, ptr, size),
                          buffer, NULL);
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer, size_t src_offset,
                           size_t dst_offset, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_buffer(command_queue, src_buffer, 0));
  PCL_TRY(pcl_check_buffer(command_queue, dst_buffer, 0));
  PCL_TRY(pcl_check_range(src_buffer, src_offset, size));
  PCL_TRY(pcl_check_range(dst_buffer, dst_offset, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const pcl_transfer transfer = pcl_linear_transfer(dst_buffer->data + dst_offset, src_buffer->data + src_offset, size);
  return pcl_enqueue_disjoint_copy(&request, CL_COMMAND_COPY_BUFFER, transfer, dst_buffer, src_buffer);
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
  PCL_TRY(pcl_check_buffer(command_queue, buffer, 0));
  PCL_TRY(pcl_check_range(buffer, offset, size));
  PCL_TRY(pcl_check_pattern(buffer->context, pattern, pattern_size, offset, size));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_fill(&request, CL_COMMAND_FILL_BUFFER, pcl_linear_transfer(buffer->data + offset, NULL, size),
                          (pcl_bytes){pattern, pattern_size}, buffer);
}

static cl_int map_buffer(const pcl_request *request, cl_mem buffer, cl_map_flags flags, size_t offset, size_t size,
                         void **out) {
  PCL_TRY(pcl_check_buffer(request->queue, buffer, pcl_host_access_of(flags)));
  PCL_TRY(pcl_check_map_flags(buffer->context, flags));
  PCL_TRY(pcl_check_range(buffer, offset, size));
  if (size == 0) return pcl_fail(buffer->context, CL_INVALID_VALUE, "the size to map is zero");
  return pcl_enqueue_map(request, CL_COMMAND_MAP_BUFFER, buffer, flags,
                         pcl_linear_transfer(buffer->data + offset, NULL, size), out);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map, cl_map_flags map_flags,
                         size_t offset, size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_map};
  void *address = NULL;
  pcl_store_error(errcode_ret, map_buffer(&request, buffer, map_flags, offset, size, &address));
  return address;
}

// One end of a rectangular copy. `size` is how many bytes there are from place.data.
typedef struct rect {
  pcl_place place;
  const size_t *origin;
  size_t size;
} rect;

static rect buffer_rect(cl_mem buffer, const size_t *origin, size_t row_pitch, size_t slice_pitch) {
  return (rect){{buffer->data, row_pitch, slice_pitch}, origin, buffer->size};
}

static rect host_rect(const void *ptr, const size_t *origin, size_t row_pitch, size_t slice_pitch) {
  return (rect){{(char *)ptr, row_pitch, slice_pitch}, origin, PTRDIFF_MAX};
}

static cl_int locate_rect(cl_context context, rect end, const size_t region[3], pcl_place *out) {
  if (!end.origin) return pcl_fail(context, CL_INVALID_VALUE, "an origin is NULL");
  PCL_TRY(pcl_settle_pitches(context, region, CL_INVALID_VALUE, &end.place));
  if (end.place.slice_pitch % end.place.row_pitch != 0)
    return pcl_fail(context, CL_INVALID_VALUE, "a slice pitch is not a multiple of its row pitch");
  if (pcl_box_end(end.place, end.origin, region) > end.size)
    return pcl_fail(context, CL_INVALID_VALUE, "the region does not fit in %zu bytes", end.size);
  *out = pcl_place_at(end.place, end.origin);
  return CL_SUCCESS;
}

static cl_int plan_rect_copy(cl_context context, rect to, rect from, const size_t *region, pcl_transfer *out) {
  PCL_TRY(pcl_check_region(context, region));
  *out = (pcl_transfer){.extent = {region[0], region[1], region[2]}};
  PCL_TRY(locate_rect(context, to, region, &out->to));
  return locate_rect(context, from, region, &out->from);
}

cl_int clEnqueueReadBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                               const size_t *buffer_origin, const size_t *host_origin, const size_t *region,
                               size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                               const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_host_transfer(command_queue, buffer, PCL_HOST_READS, ptr));
  pcl_transfer transfer;
  PCL_TRY(plan_rect_copy(buffer->context, host_rect(ptr, host_origin, host_row_pitch, host_slice_pitch),
                         buffer_rect(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch), region, &transfer));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_read};
  return pcl_enqueue_copy(&request, CL_COMMAND_READ_BUFFER_RECT, transfer, NULL, buffer);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                                const size_t *buffer_origin, const size_t *host_origin, const size_t *region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void *ptr, cl_uint num_events_in_wait_list,
                                const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_host_transfer(command_queue, buffer, PCL_HOST_WRITES, ptr));
  pcl_transfer transfer;
  PCL_TRY(plan_rect_copy(buffer->context, buffer_rect(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch),
                         host_rect(ptr, host_origin, host_row_pitch, host_slice_pitch), region, &transfer));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_write};
  return pcl_enqueue_copy(&request, CL_COMMAND_WRITE_BUFFER_RECT, transfer, buffer, NULL);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                               size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch,
                               size_t dst_slice_pitch, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event) {
  PCL_TRY(pcl_check_buffer(command_queue, src_buffer, 0));
  PCL_TRY(pcl_check_buffer(command_queue, dst_buffer, 0));
  pcl_transfer transfer;
  PCL_TRY(plan_rect_copy(src_buffer->context, buffer_rect(dst_buffer, dst_origin, dst_row_pitch, dst_slice_pitch),
                         buffer_rect(src_buffer, src_origin, src_row_pitch, src_slice_pitch), region, &transfer));
  if (src_buffer == dst_buffer && transfer.to.row_pitch != transfer.from.row_pitch &&
      transfer.to.slice_pitch != transfer.from.slice_pitch)
    return pcl_fail(src_buffer->context, CL_INVALID_VALUE, "a copy within one buffer must keep its pitches");
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_disjoint_copy(&request, CL_COMMAND_COPY_BUFFER_RECT, transfer, dst_buffer, src_buffer);
}
