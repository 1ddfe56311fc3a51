// How texels are stored. A variant nearly always fixes the format, and all of this then folds away.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_IMAGE_FORMAT_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_IMAGE_FORMAT_H_

#include "src/compiler/builtins/library/builtin.h"

// After builtin.h, which gives it its types.
#include "src/base/launch.h"

typedef const constant pcl_image_view *view;

// An image may lie in the host's memory, aligned for no more than a channel.
typedef ushort __attribute__((aligned(1))) texel16;
typedef uint __attribute__((aligned(1))) texel32;
typedef uint2 __attribute__((aligned(1))) texel64;
typedef uint4 __attribute__((aligned(1))) texel128;

// A texel's channels are in storage order: `stored[0]` is at the lowest address.
typedef struct format {
  uint order, type;
  uint size;              // of a texel, in bytes
  uint channel_bits;      // 8 for the packed types, whose channels share one word as bytes do
  uint4 width, position;  // of each channel, within its 32-bit word
  bool is_signed, is_normalized, is_srgb;
} format;

// Membership is tested against a mask, which folds more cheaply than a switch.
#define ORDER(name) (1U << (CLK_##name - CLK_R))
#define TYPE(name) (1U << (CLK_##name - CLK_SNORM_INT8))
HELPER bool order_is(uint order, uint set) { return set >> (order - CLK_R) & 1; }
HELPER bool type_is(uint type, uint set) { return set >> (type - CLK_SNORM_INT8) & 1; }

#define SINGLE_ORDERS (ORDER(R) | ORDER(A) | ORDER(INTENSITY) | ORDER(LUMINANCE) | ORDER(DEPTH))
#define SHORT_PACKED_TYPES (TYPE(UNORM_SHORT_565) | TYPE(UNORM_SHORT_555))
#define PACKED_TYPES (SHORT_PACKED_TYPES | TYPE(UNORM_INT_101010))
#define SNORM_TYPES (TYPE(SNORM_INT8) | TYPE(SNORM_INT16))
#define SIGNED_TYPES (SNORM_TYPES | TYPE(SIGNED_INT8) | TYPE(SIGNED_INT16) | TYPE(SIGNED_INT32))
#define NORMALIZED_TYPES (SNORM_TYPES | PACKED_TYPES | TYPE(UNORM_INT8) | TYPE(UNORM_INT16))
#define TYPES_OF_16_BITS \
  (TYPE(SNORM_INT16) | TYPE(UNORM_INT16) | TYPE(SIGNED_INT16) | TYPE(UNSIGNED_INT16) | TYPE(HALF_FLOAT))
#define TYPES_OF_32_BITS (TYPE(SIGNED_INT32) | TYPE(UNSIGNED_INT32) | TYPE(FLOAT))

HELPER format format_of(view image) {
  const uint order = image->channel_order, type = image->channel_type;
  const uint bits = 8 << (type_is(type, TYPES_OF_16_BITS) + 2 * type_is(type, TYPES_OF_32_BITS));
  const uint count = 4 >> (order_is(order, ORDER(RG) | ORDER(RA)) + 2 * order_is(order, SINGLE_ORDERS));
  format result = {.order = order,
                   .type = type,
                   .size = type_is(type, SHORT_PACKED_TYPES) ? 2 : count * bits / 8,
                   .channel_bits = bits,
                   .width = bits,
                   .position = (uint4)(0, 1, 2, 3) * bits % 32,
                   .is_signed = type_is(type, SIGNED_TYPES),
                   .is_normalized = type_is(type, NORMALIZED_TYPES),
                   .is_srgb = order_is(order, ORDER(sRGBA) | ORDER(sBGRA))};
  if (type == CLK_UNORM_SHORT_565) result.width = (uint4)(5, 6, 5, 1), result.position = (uint4)(11, 5, 0, 16);
  if (type == CLK_UNORM_SHORT_555) result.width = (uint4)(5, 5, 5, 1), result.position = (uint4)(10, 5, 0, 15);
  if (type == CLK_UNORM_INT_101010) result.width = (uint4)(10, 10, 10, 2), result.position = (uint4)(20, 10, 0, 30);
  return result;
}

// The highest value of each integer channel.
HELPER uint4 channel_maximum(format f) { return (uint4)UINT_MAX >> (32 + f.is_signed - f.width); }

// Where an image's texels are, with an array's layers along z. Indices are 32 bits wide, to keep gathers narrow.
typedef struct layout {
  global uchar *data;
  int3 size;
  int row, slice;  // pitches in texels
} layout;

HELPER layout layout_of(view image, format f) {
  const uint shift = __builtin_ctz(f.size);
  return (layout){(global uchar *)image->data, (int3)(image->width, image->height, image->depth * image->array_size),
                  image->row_pitch >> shift, image->slice_pitch >> shift};
}

// The axes that a kind of image has, as bits.
enum { X = 1, Y = 2, Z = 4 };

HELPER int texel_index(layout l, int3 at, uint axes) {
  return (axes & Z ? at.z * l.slice : 0) + (axes & Y ? at.y * l.row : 0) + at.x;
}

HELPER bool is_inside(layout l, int3 at, uint axes) {
  return ((uint)at.x < l.size.x) & (!(axes & Y) | ((uint)at.y < l.size.y)) & (!(axes & Z) | ((uint)at.z < l.size.z));
}

// Calls `define(image type, coordinate width, axes, filtered axes, coordinate to x, y and z)` for each kind of image.
#define FROM_1D(type, c) (type##3)(c, 0, 0)
#define FROM_1D_ARRAY(type, c) (type##3)(c.x, 0, c.y)
#define FROM_2D(type, c) (type##3)(c, 0)
#define FROM_3D(type, c) c.xyz
// clang-format off
#define EACH_SAMPLED_COLOR_IMAGE(define, ...)                         \
  define(image1d_t,       ,  X,         X,         FROM_1D, __VA_ARGS__)       \
  define(image1d_array_t, 2, X | Z,     X,         FROM_1D_ARRAY, __VA_ARGS__) \
  define(image2d_t,       2, X | Y,     X | Y,     FROM_2D, __VA_ARGS__)       \
  define(image2d_array_t, 4, X | Y | Z, X | Y,     FROM_3D, __VA_ARGS__)       \
  define(image3d_t,       4, X | Y | Z, X | Y | Z, FROM_3D, __VA_ARGS__)
#define EACH_COLOR_IMAGE(define, ...) \
  EACH_SAMPLED_COLOR_IMAGE(define, __VA_ARGS__) define(image1d_buffer_t, , X, X, FROM_1D, __VA_ARGS__)
#define EACH_DEPTH_IMAGE(define, ...)                                 \
  define(image2d_depth_t,       2, X | Y,     X | Y, FROM_2D, __VA_ARGS__) \
  define(image2d_array_depth_t, 4, X | Y | Z, X | Y, FROM_3D, __VA_ARGS__)
#define EACH_ACCESS(define, ...) \
  define(read_only, __VA_ARGS__) define(write_only, __VA_ARGS__) define(read_write, __VA_ARGS__)
// clang-format on

#define DECLARE_VIEW(access, image) \
  BUILTIN __attribute__((const)) constant pcl_image_view *__pcl_image_view(access image);
#define DECLARE_VIEWS(image, ...) EACH_ACCESS(DECLARE_VIEW, image)
EACH_COLOR_IMAGE(DECLARE_VIEWS)
EACH_DEPTH_IMAGE(DECLARE_VIEWS)
BUILTIN __attribute__((const)) uint __pcl_sampler_bits(sampler_t sampler);

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_IMAGE_FORMAT_H_
