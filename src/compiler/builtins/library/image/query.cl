// An image's size and format.
#include "src/compiler/builtins/library/image/format.h"

#define DEFINE_QUERY(access, image, result, name, ...) \
  BUILTIN result name(access image handle) {           \
    const view v = __pcl_image_view(handle);           \
    return __VA_ARGS__;                                \
  }
#define QUERY(image, ...) EACH_ACCESS(DEFINE_QUERY, image, __VA_ARGS__)

#define DEFINE_COMMON(image, ...)                              \
  QUERY(image, int, get_image_width, v->width)                 \
  QUERY(image, int, get_image_channel_order, v->channel_order) \
  QUERY(image, int, get_image_channel_data_type, v->channel_type)
EACH_COLOR_IMAGE(DEFINE_COMMON)
EACH_DEPTH_IMAGE(DEFINE_COMMON)

#define DEFINE_PLANAR(image)                     \
  QUERY(image, int, get_image_height, v->height) \
  QUERY(image, int2, get_image_dim, (int2)(v->width, v->height))
DEFINE_PLANAR(image2d_t)
DEFINE_PLANAR(image2d_depth_t)
DEFINE_PLANAR(image2d_array_t)
DEFINE_PLANAR(image2d_array_depth_t)

QUERY(image3d_t, int, get_image_height, v->height)
QUERY(image3d_t, int, get_image_depth, v->depth)
QUERY(image3d_t, int4, get_image_dim, (int4)(v->width, v->height, v->depth, 0))

QUERY(image1d_array_t, size_t, get_image_array_size, v->array_size)
QUERY(image2d_array_t, size_t, get_image_array_size, v->array_size)
QUERY(image2d_array_depth_t, size_t, get_image_array_size, v->array_size)
