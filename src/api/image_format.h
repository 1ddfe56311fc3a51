// The formats of pixels.
#ifndef PCL_API_IMAGE_FORMAT_H_
#define PCL_API_IMAGE_FORMAT_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

enum { PCL_MAX_PIXEL_SIZE = 16 };

// Zero if the specification defines no such format.
size_t pcl_pixel_size(cl_image_format format);

// A supported format can be read, written or both.
bool pcl_format_is_supported(cl_image_format format, cl_mem_object_type image_type);

// Writes up to `capacity` of the supported formats, and returns how many there are.
cl_uint pcl_list_formats(cl_mem_object_type image_type, cl_image_format *out, cl_uint capacity);

// Whether an image of one order may be viewed as one of the other.
bool pcl_orders_are_compatible(cl_channel_order a, cl_channel_order b);

// Converts a fill colour as write_image would. The format is a supported one.
void pcl_encode_pixel(cl_image_format format, const void *color, unsigned char out[PCL_MAX_PIXEL_SIZE]);

#endif  // PCL_API_IMAGE_FORMAT_H_
