#include "src/api/image.h"

#include "src/api/box.h"
#include "src/api/capabilities.h"
#include "src/api/image_format.h"
#include "src/api/info.h"

typedef struct image_shape {
  cl_mem_object_type type;
  int dimensions;
  bool is_array;
} image_shape;

static const image_shape shapes[] = {
    {CL_MEM_OBJECT_IMAGE1D, 1, false}, {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false}, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true},
    {CL_MEM_OBJECT_IMAGE2D, 2, false}, {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true},   {CL_MEM_OBJECT_IMAGE3D, 3, false},
};

// It has no dimensions if the type is not an image's.
static image_shape shape_of(cl_mem_object_type type) {
  for (size_t i = 0; i < PCL_COUNT_OF(shapes); i++)
    if (shapes[i].type == type) return shapes[i];
  return (image_shape){0};
}

bool pcl_image_has_slices(cl_mem image) {
  return shape_of(image->type).is_array || image->type == CL_MEM_OBJECT_IMAGE3D;
}

cl_int pcl_image_place_in(cl_mem image, pcl_place given, const size_t extent[3], cl_int error, pcl_place *out) {
  const bool rows_are_layers = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  const size_t bytes[] = {extent[0] * image->image.pixel_size, rows_are_layers ? 1 : extent[1], extent[2]};
  PCL_TRY(pcl_settle_pitches(image->context, bytes, error, &given));
  *out = (pcl_place){given.data, rows_are_layers ? given.slice_pitch : given.row_pitch, given.slice_pitch};
  return CL_SUCCESS;
}

pcl_place pcl_image_place(cl_mem image) {
  const pcl_image_layout *layout = &image->image;
  return (pcl_place){image->data, image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layout->slice_pitch : layout->row_pitch,
                     layout->slice_pitch};
}

pcl_image_view pcl_image_view_of(cl_mem image) {
  const pcl_image_layout *layout = &image->image;
  const image_shape shape = shape_of(image->type);
  return (pcl_image_view){.data = (uintptr_t)image->data,
                          .row_pitch = layout->row_pitch,
                          .slice_pitch = layout->slice_pitch,
                          .width = (uint32_t)layout->extent[0],
                          .height = shape.dimensions >= 2 ? (uint32_t)layout->extent[1] : 1,
                          .depth = shape.dimensions == 3 ? (uint32_t)layout->extent[2] : 1,
                          .array_size = shape.is_array ? (uint32_t)layout->extent[shape.dimensions] : 1,
                          .channel_order = layout->format.image_channel_order,
                          .channel_type = layout->format.image_channel_data_type};
}

static bool device_can_hold(const pcl_device_info *info, image_shape shape, const size_t extent[3]) {
  size_t limit = shape.dimensions == 3 ? info->max_image_3d_extent : info->max_image_2d_extent;
  if (shape.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) limit = info->max_image_buffer_size;
  for (int d = 0; d < shape.dimensions; d++)
    if (extent[d] > limit) return false;
  return !shape.is_array || extent[shape.dimensions] <= info->max_image_array_size;
}

static cl_int draft_format(cl_mem draft, const cl_image_format *format) {
  draft->image.pixel_size = format ? pcl_pixel_size(*format) : 0;
  if (!format || !draft->image.pixel_size) {
    pcl_fail(draft->context, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
             "the format is NULL, or its channel order and type do not go together");
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  }
  draft->image.format = *format;
  return CL_SUCCESS;
}

// `malformed` is the error for a size of zero.
static cl_int draft_extent(cl_mem draft, const cl_image_desc *desc, cl_int malformed) {
  cl_context context = draft->context;
  const image_shape shape = shape_of(desc->image_type);
  if (!shape.dimensions || desc->num_mip_levels || desc->num_samples)
    return pcl_fail(context, CL_INVALID_IMAGE_DESCRIPTOR, "the image type is unknown, or it has mip levels or samples");
  const size_t given[] = {desc->image_width, desc->image_height, desc->image_depth};
  size_t *extent = draft->image.extent;
  for (int d = 0; d < 3; d++) extent[d] = d < shape.dimensions ? given[d] : 1;
  if (shape.is_array) extent[shape.dimensions] = desc->image_array_size;
  draft->type = shape.type;
  if (!extent[0] || !extent[1] || !extent[2]) return pcl_fail(context, malformed, "the image has a size of zero");
  for (cl_uint i = 0; i < context->device_count; i++)
    if (device_can_hold(context->devices[i]->info, shape, extent)) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_IMAGE_SIZE, "%zu x %zu x %zu is beyond the limits for this type of image",
                  extent[0], extent[1], extent[2]);
}

static cl_int draft_pitches(cl_mem draft, size_t row_pitch, size_t slice_pitch, cl_int malformed) {
  pcl_image_layout *layout = &draft->image;
  const bool has_slices = pcl_image_has_slices(draft);
  pcl_place place = {NULL, row_pitch, has_slices ? slice_pitch : 0};
  PCL_TRY(pcl_image_place_in(draft, place, layout->extent, malformed, &place));
  layout->row_pitch = row_pitch ? row_pitch : layout->extent[0] * layout->pixel_size;
  layout->slice_pitch = place.slice_pitch;
  if (layout->row_pitch % layout->pixel_size != 0 || layout->slice_pitch % layout->row_pitch != 0)
    return pcl_fail(draft->context, malformed, "a row pitch must be whole pixels, and a slice pitch whole rows");
  const size_t slices = layout->extent[draft->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
  draft->size = pcl_min(pcl_saturating_mad(layout->slice_pitch, slices, 0), SIZE_MAX);
  if (draft->size / layout->pixel_size > INT32_MAX)  // kernels index pixels with 32 bits
    return pcl_fail(draft->context, CL_INVALID_IMAGE_SIZE, "the image spans 2^31 pixels or more");
  if (draft->size <= pcl_max_allocation(draft->context)) return CL_SUCCESS;
  return pcl_fail(draft->context, CL_INVALID_IMAGE_SIZE, "the image is larger than CL_DEVICE_MAX_MEM_ALLOC_SIZE");
}

static cl_int draft_over_buffer(cl_mem draft, const cl_image_desc *desc) {
  cl_context context = draft->context;
  cl_mem buffer = desc->mem_object;
  const bool is_2d = draft->type == CL_MEM_OBJECT_IMAGE2D;
  PCL_TRY(draft_pitches(draft, is_2d ? desc->image_row_pitch : 0, 0, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR));
  if (draft->size > buffer->size)
    return pcl_fail(context, CL_INVALID_IMAGE_SIZE, "the image needs %zu bytes, and its buffer has %zu", draft->size,
                    buffer->size);
  if (is_2d && (uintptr_t)buffer->data % draft->image.pixel_size != 0)
    return pcl_fail(context, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the buffer's host pointer is not aligned to a pixel");
  return pcl_memory_draft_view(buffer, 0, draft);
}

static cl_int draft_over_image(cl_mem draft, const cl_image_desc *desc) {
  cl_mem parent = desc->mem_object;
  const pcl_image_layout *mine = &draft->image, *parents = &parent->image;
  if (parent->type != CL_MEM_OBJECT_IMAGE2D || memcmp(mine->extent, parents->extent, sizeof mine->extent) != 0 ||
      (desc->image_row_pitch && desc->image_row_pitch != parents->row_pitch) ||
      mine->format.image_channel_data_type != parents->format.image_channel_data_type ||
      !pcl_orders_are_compatible(mine->format.image_channel_order, parents->format.image_channel_order))
    return pcl_fail(draft->context, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "an image made from another may differ from it only by a compatible channel order");
  PCL_TRY(draft_pitches(draft, parents->row_pitch, 0, CL_INVALID_IMAGE_DESCRIPTOR));
  return pcl_memory_draft_view(parent, 0, draft);
}

static cl_int draft_over_parent(cl_mem draft, const cl_image_desc *desc) {
  cl_mem parent = desc->mem_object;
  const bool is_2d = draft->type == CL_MEM_OBJECT_IMAGE2D;
  if (pcl_is_buffer(parent) && parent->context == draft->context &&
      (is_2d || draft->type == CL_MEM_OBJECT_IMAGE1D_BUFFER))
    return draft_over_buffer(draft, desc);
  if (pcl_is_image(parent) && parent->context == draft->context && is_2d) return draft_over_image(draft, desc);
  return pcl_fail(draft->context, CL_INVALID_IMAGE_DESCRIPTOR,
                  "this type of image cannot be made from that mem_object");
}

static cl_int create_with_own_pixels(cl_mem draft, const cl_image_desc *desc, void *host_ptr, cl_int malformed,
                                     cl_mem *out) {
  if (!host_ptr && (desc->image_row_pitch || (desc->image_slice_pitch && pcl_image_has_slices(draft))))
    return pcl_fail(draft->context, malformed, "pitches must be zero without host_ptr");
  PCL_TRY(draft_pitches(draft, desc->image_row_pitch, desc->image_slice_pitch, malformed));
  if (!(draft->flags & CL_MEM_COPY_HOST_PTR)) return pcl_memory_create(draft, out);

  const size_t *extent = draft->image.extent;
  pcl_transfer contents = {.from = pcl_image_place(draft),
                           .extent = {extent[0] * draft->image.pixel_size, extent[1], extent[2]}};
  contents.from.data = host_ptr;
  PCL_TRY(draft_pitches(draft, 0, 0, malformed));
  PCL_TRY(pcl_memory_create(draft, out));
  contents.to = pcl_image_place(*out);
  pcl_copy(&contents);
  return CL_SUCCESS;
}

// The entry points of OpenCL 1.1 name a different error for bad sizes and pitches: `malformed`.
static cl_int create_image(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                           const cl_image_format *format, const cl_image_desc *desc, void *host_ptr, cl_int malformed,
                           cl_mem *out) {
  struct _cl_mem draft;
  PCL_TRY(pcl_memory_draft(context, properties, flags, host_ptr, &draft));
  PCL_TRY(pcl_check_any_device(context, pcl_device_has_images, "images"));
  PCL_TRY(draft_format(&draft, format));
  if (!desc) return pcl_fail(context, CL_INVALID_IMAGE_DESCRIPTOR, "image_desc is NULL");
  PCL_TRY(draft_extent(&draft, desc, malformed));
  if (!pcl_format_is_supported(draft.image.format, draft.type))
    return pcl_fail(context, CL_IMAGE_FORMAT_NOT_SUPPORTED, "the format is not supported for this type of image");
  if (!desc->mem_object && draft.type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
    return create_with_own_pixels(&draft, desc, host_ptr, malformed, out);
  PCL_TRY(draft_over_parent(&draft, desc));
  return pcl_memory_create(&draft, out);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                   const cl_image_format *image_format, const cl_image_desc *image_desc, void *host_ptr,
                                   cl_int *errcode_ret) {
  cl_mem image = NULL;
  pcl_store_error(errcode_ret, create_image(context, properties, flags, image_format, image_desc, host_ptr,
                                            CL_INVALID_IMAGE_DESCRIPTOR, &image));
  return image;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret) {
  return clCreateImageWithProperties(context, NULL, flags, image_format, image_desc, host_ptr, errcode_ret);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format, size_t image_width,
                       size_t image_height, size_t image_row_pitch, void *host_ptr, cl_int *errcode_ret) {
  const cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                              .image_width = image_width,
                              .image_height = image_height,
                              .image_row_pitch = image_row_pitch};
  cl_mem image = NULL;
  pcl_store_error(errcode_ret,
                  create_image(context, NULL, flags, image_format, &desc, host_ptr, CL_INVALID_IMAGE_SIZE, &image));
  return image;
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format, size_t image_width,
                       size_t image_height, size_t image_depth, size_t image_row_pitch, size_t image_slice_pitch,
                       void *host_ptr, cl_int *errcode_ret) {
  const cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE3D,
                              .image_width = image_width,
                              .image_height = image_height,
                              .image_depth = image_depth > 1 ? image_depth : 0,  // here a single plane is an error
                              .image_row_pitch = image_row_pitch,
                              .image_slice_pitch = image_slice_pitch};
  cl_mem image = NULL;
  pcl_store_error(errcode_ret,
                  create_image(context, NULL, flags, image_format, &desc, host_ptr, CL_INVALID_IMAGE_SIZE, &image));
  return image;
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
                                  cl_uint num_entries, cl_image_format *image_formats, cl_uint *num_image_formats) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  PCL_TRY(pcl_check_memory_flags(context, flags));
  if (!shape_of(image_type).dimensions) return pcl_fail(context, CL_INVALID_VALUE, "the image type is unknown");
  if (image_formats && num_entries == 0) return pcl_fail(context, CL_INVALID_VALUE, "num_entries is zero");
  const cl_uint count = pcl_any_device(context, pcl_device_has_images)
                            ? pcl_list_formats(image_type, image_formats, image_formats ? num_entries : 0)
                            : 0;
  if (num_image_formats) *num_image_formats = count;
  return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem image, cl_image_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(image, PCL_OBJECT_MEMORY));
  if (!pcl_is_image(image)) return pcl_fail(image->context, CL_INVALID_MEM_OBJECT, "the handle is not an image");
  const pcl_image_layout *layout = &image->image;
  const image_shape shape = shape_of(image->type);
  const pcl_info_row rows[] = {
      PCL_INFO_ARRAY(CL_IMAGE_FORMAT, cl_image_format, &layout->format, 1),
      PCL_INFO(CL_IMAGE_ELEMENT_SIZE, size_t, layout->pixel_size),
      PCL_INFO(CL_IMAGE_ROW_PITCH, size_t, layout->row_pitch),
      PCL_INFO(CL_IMAGE_SLICE_PITCH, size_t, pcl_image_has_slices(image) ? layout->slice_pitch : 0),
      PCL_INFO(CL_IMAGE_WIDTH, size_t, layout->extent[0]),
      PCL_INFO(CL_IMAGE_HEIGHT, size_t, shape.dimensions >= 2 ? layout->extent[1] : 0),
      PCL_INFO(CL_IMAGE_DEPTH, size_t, shape.dimensions == 3 ? layout->extent[2] : 0),
      PCL_INFO(CL_IMAGE_ARRAY_SIZE, size_t, shape.is_array ? layout->extent[shape.dimensions] : 0),
      PCL_INFO(CL_IMAGE_BUFFER, cl_mem, pcl_is_buffer(image->parent) ? image->parent : NULL),
      PCL_INFO(CL_IMAGE_NUM_MIP_LEVELS, cl_uint, 0),
      PCL_INFO(CL_IMAGE_NUM_SAMPLES, cl_uint, 0),
  };
  return PCL_ANSWER(image->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}
