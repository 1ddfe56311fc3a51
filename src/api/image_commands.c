#include <string.h>

#include "src/api/box.h"
#include "src/api/image.h"
#include "src/api/image_format.h"
#include "src/base/arithmetic.h"

// Checks a region of the image. Gives its place, and its extent in `transfer`.
static cl_int locate(cl_mem image, const size_t *origin, const size_t *region, pcl_transfer *transfer, pcl_place *out) {
  PCL_TRY(pcl_check_region(image->context, region));
  if (!origin) return pcl_fail(image->context, CL_INVALID_VALUE, "an origin is NULL");
  const pcl_image_layout *layout = &image->image;
  for (int d = 0; d < 3; d++) {
    if (!pcl_fits(origin[d], region[d], layout->extent[d]))
      return pcl_fail(image->context, CL_INVALID_VALUE, "in dimension %d, %zu pixels from %zu do not fit in %zu", d,
                      region[d], origin[d], layout->extent[d]);
    transfer->extent[d] = d == 0 ? region[0] * layout->pixel_size : region[d];
  }
  *out = pcl_place_at(pcl_image_place(image), (size_t[]){origin[0] * layout->pixel_size, origin[1], origin[2]});
  return CL_SUCCESS;
}

static cl_int locate_in_host(cl_mem image, pcl_place given, const size_t region[3], pcl_place *out) {
  if (!given.data) return pcl_fail(image->context, CL_INVALID_VALUE, "ptr is NULL");
  if (given.slice_pitch && !pcl_image_has_slices(image))
    return pcl_fail(image->context, CL_INVALID_VALUE, "the slice pitch must be zero for a 1D or 2D image");
  return pcl_image_place_in(image, given, region, CL_INVALID_VALUE, out);
}

static cl_int locate_in_buffer(cl_mem buffer, size_t offset, const pcl_transfer *transfer, pcl_place *out) {
  PCL_TRY(pcl_check_range(buffer, offset, pcl_transfer_size(transfer)));
  *out = (pcl_place){buffer->data + offset, transfer->extent[0], transfer->extent[0] * transfer->extent[1]};
  return CL_SUCCESS;
}

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read, const size_t *origin,
                          const size_t *region, size_t row_pitch, size_t slice_pitch, void *ptr,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_image(command_queue, image, PCL_HOST_READS));
  pcl_transfer transfer = {0};
  PCL_TRY(locate(image, origin, region, &transfer, &transfer.from));
  PCL_TRY(locate_in_host(image, (pcl_place){ptr, row_pitch, slice_pitch}, region, &transfer.to));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_read};
  return pcl_enqueue_copy(&request, CL_COMMAND_READ_IMAGE, transfer, NULL, image);
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write, const size_t *origin,
                           const size_t *region, size_t input_row_pitch, size_t input_slice_pitch, const void *ptr,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_image(command_queue, image, PCL_HOST_WRITES));
  pcl_transfer transfer = {0};
  PCL_TRY(locate(image, origin, region, &transfer, &transfer.to));
  PCL_TRY(locate_in_host(image, (pcl_place){(char *)ptr, input_row_pitch, input_slice_pitch}, region, &transfer.from));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_write};
  return pcl_enqueue_copy(&request, CL_COMMAND_WRITE_IMAGE, transfer, image, NULL);
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image, const size_t *src_origin,
                          const size_t *dst_origin, const size_t *region, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_image(command_queue, src_image, 0));
  PCL_TRY(pcl_check_image(command_queue, dst_image, 0));
  if (memcmp(&src_image->image.format, &dst_image->image.format, sizeof(cl_image_format)) != 0)
    return pcl_fail(src_image->context, CL_IMAGE_FORMAT_MISMATCH, "the two images have different formats");
  pcl_transfer transfer = {0};
  PCL_TRY(locate(src_image, src_origin, region, &transfer, &transfer.from));
  PCL_TRY(locate(dst_image, dst_origin, region, &transfer, &transfer.to));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_disjoint_copy(&request, CL_COMMAND_COPY_IMAGE, transfer, dst_image, src_image);
}

static cl_int check_image_and_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer) {
  PCL_TRY(pcl_check_image(queue, image, 0));
  PCL_TRY(pcl_check_buffer(queue, buffer, 0));
  if (image->parent != buffer) return CL_SUCCESS;
  return pcl_fail(image->context, CL_INVALID_MEM_OBJECT, "the image was made from that very buffer");
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_buffer,
                                  const size_t *src_origin, const size_t *region, size_t dst_offset,
                                  cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_image_and_buffer(command_queue, src_image, dst_buffer));
  pcl_transfer transfer = {0};
  PCL_TRY(locate(src_image, src_origin, region, &transfer, &transfer.from));
  PCL_TRY(locate_in_buffer(dst_buffer, dst_offset, &transfer, &transfer.to));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_copy(&request, CL_COMMAND_COPY_IMAGE_TO_BUFFER, transfer, dst_buffer, src_image);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_image,
                                  size_t src_offset, const size_t *dst_origin, const size_t *region,
                                  cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_image_and_buffer(command_queue, dst_image, src_buffer));
  pcl_transfer transfer = {0};
  PCL_TRY(locate(dst_image, dst_origin, region, &transfer, &transfer.to));
  PCL_TRY(locate_in_buffer(src_buffer, src_offset, &transfer, &transfer.from));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_copy(&request, CL_COMMAND_COPY_BUFFER_TO_IMAGE, transfer, dst_image, src_buffer);
}

cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void *fill_color, const size_t *origin,
                          const size_t *region, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event) {
  PCL_TRY(pcl_check_image(command_queue, image, 0));
  if (!fill_color) return pcl_fail(image->context, CL_INVALID_VALUE, "fill_color is NULL");
  pcl_transfer transfer = {0};
  PCL_TRY(locate(image, origin, region, &transfer, &transfer.to));
  unsigned char pixel[PCL_MAX_PIXEL_SIZE];
  pcl_encode_pixel(image->image.format, fill_color, pixel);
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_fill(&request, CL_COMMAND_FILL_IMAGE, transfer, (pcl_bytes){pixel, image->image.pixel_size},
                          image);
}

static cl_int map_image(const pcl_request *request, cl_mem image, cl_map_flags flags, const size_t *origin,
                        const size_t *region, size_t *out_row_pitch, size_t *out_slice_pitch, void **out) {
  PCL_TRY(pcl_check_image(request->queue, image, pcl_host_access_of(flags)));
  PCL_TRY(pcl_check_map_flags(image->context, flags));
  pcl_transfer mapped = {0};
  PCL_TRY(locate(image, origin, region, &mapped, &mapped.to));
  const bool has_slices = pcl_image_has_slices(image);
  if (!out_row_pitch || (has_slices && !out_slice_pitch))
    return pcl_fail(image->context, CL_INVALID_VALUE, "there is nowhere to return a pitch");
  *out_row_pitch = image->image.row_pitch;
  if (out_slice_pitch) *out_slice_pitch = has_slices ? image->image.slice_pitch : 0;
  return pcl_enqueue_map(request, CL_COMMAND_MAP_IMAGE, image, flags, mapped, out);
}

void *clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map, cl_map_flags map_flags,
                        const size_t *origin, const size_t *region, size_t *image_row_pitch, size_t *image_slice_pitch,
                        cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event,
                        cl_int *errcode_ret) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, blocking_map};
  void *address = NULL;
  pcl_store_error(errcode_ret,
                  map_image(&request, image, map_flags, origin, region, image_row_pitch, image_slice_pitch, &address));
  return address;
}
