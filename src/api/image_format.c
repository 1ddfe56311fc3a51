#include "src/api/image_format.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/float_environment.h"

typedef enum encoding { UNORM, SNORM, UNSIGNED, SIGNED, FLOATING, PACKED } encoding;

// Sets of channel types, for saying which go with an order.
enum {
  UNORM_8 = 1 << 0,
  OTHER_8_BIT = 1 << 1,
  DEPTH_TYPES = 1 << 2,
  FRACTIONAL = 1 << 3,
  INTEGRAL = 1 << 4,
  PACKED_RGB = 1 << 5,
  PACKED_RGBA = 1 << 6,
  ANY_8_BIT = UNORM_8 | OTHER_8_BIT,
  UNPACKED = FRACTIONAL | INTEGRAL,
};

typedef struct channel_type {
  cl_channel_type name;
  size_t size;  // of a channel, or of a whole packed pixel
  encoding encoding;
  unsigned sets;
} channel_type;

static const channel_type types[] = {
    {CL_UNORM_INT8, 1, UNORM, FRACTIONAL | UNORM_8},
    {CL_UNORM_INT16, 2, UNORM, FRACTIONAL | DEPTH_TYPES},
    {CL_SNORM_INT8, 1, SNORM, FRACTIONAL | OTHER_8_BIT},
    {CL_SNORM_INT16, 2, SNORM, FRACTIONAL},
    {CL_UNSIGNED_INT8, 1, UNSIGNED, INTEGRAL | OTHER_8_BIT},
    {CL_UNSIGNED_INT16, 2, UNSIGNED, INTEGRAL},
    {CL_UNSIGNED_INT32, 4, UNSIGNED, INTEGRAL},
    {CL_SIGNED_INT8, 1, SIGNED, INTEGRAL | OTHER_8_BIT},
    {CL_SIGNED_INT16, 2, SIGNED, INTEGRAL},
    {CL_SIGNED_INT32, 4, SIGNED, INTEGRAL},
    {CL_HALF_FLOAT, 2, FLOATING, FRACTIONAL},
    {CL_FLOAT, 4, FLOATING, FRACTIONAL | DEPTH_TYPES},
    {CL_UNORM_SHORT_565, 2, PACKED, PACKED_RGB},
    {CL_UNORM_SHORT_555, 2, PACKED, PACKED_RGB},
    {CL_UNORM_INT_101010, 4, PACKED, PACKED_RGB},
    {CL_UNORM_INT_101010_2, 4, PACKED, PACKED_RGBA},
};

typedef struct channel_order {
  cl_channel_order name;
  const char *channels;  // as they lie in memory
  unsigned defined_types, supported_types;
  cl_channel_order linear_twin;  // of an sRGB order
} channel_order;

static const channel_order orders[] = {
    {CL_RGBA, "rgba", UNPACKED | PACKED_RGBA, UNPACKED, 0},
    {CL_R, "r", UNPACKED, UNPACKED, 0},
    {CL_RG, "rg", UNPACKED, UNPACKED, 0},
    {CL_A, "a", UNPACKED, UNPACKED, 0},
    {CL_RA, "ra", UNPACKED, UNPACKED, 0},
    {CL_BGRA, "bgra", ANY_8_BIT, ANY_8_BIT, 0},
    {CL_ARGB, "argb", ANY_8_BIT, ANY_8_BIT, 0},
    {CL_ABGR, "abgr", ANY_8_BIT, ANY_8_BIT, 0},
    {CL_INTENSITY, "r", FRACTIONAL, FRACTIONAL, 0},
    {CL_LUMINANCE, "r", FRACTIONAL, FRACTIONAL, 0},
    {CL_DEPTH, "r", DEPTH_TYPES, DEPTH_TYPES, 0},
    {CL_sRGBA, "rgba", UNORM_8, UNORM_8, CL_RGBA},
    {CL_sBGRA, "bgra", UNORM_8, UNORM_8, CL_BGRA},
    {CL_sRGB, "rgb", UNORM_8, 0, CL_RGB},
    {CL_sRGBx, "rgbx", UNORM_8, 0, CL_RGBx},
    {CL_Rx, "rx", UNPACKED, 0, 0},
    {CL_RGx, "rgx", UNPACKED, 0, 0},
    {CL_RGB, "rgb", PACKED_RGB, PACKED_RGB, 0},
    {CL_RGBx, "rgbx", PACKED_RGB, 0, 0},
};

// An unknown name finds an entry of zeros, which goes with nothing.
static channel_type find_type(cl_channel_type name) {
  for (size_t i = 0; i < PCL_COUNT_OF(types); i++)
    if (types[i].name == name) return types[i];
  return (channel_type){0};
}

static channel_order find_order(cl_channel_order name) {
  for (size_t i = 0; i < PCL_COUNT_OF(orders); i++)
    if (orders[i].name == name) return orders[i];
  return (channel_order){.channels = ""};
}

size_t pcl_pixel_size(cl_image_format format) {
  const channel_type type = find_type(format.image_channel_data_type);
  const channel_order order = find_order(format.image_channel_order);
  if (!(order.defined_types & type.sets)) return 0;
  return type.encoding == PACKED ? type.size : type.size * strlen(order.channels);
}

bool pcl_format_is_supported(cl_image_format format, cl_mem_object_type image_type) {
  const channel_order order = find_order(format.image_channel_order);
  if (order.name == CL_DEPTH && image_type != CL_MEM_OBJECT_IMAGE2D && image_type != CL_MEM_OBJECT_IMAGE2D_ARRAY)
    return false;
  return order.supported_types & find_type(format.image_channel_data_type).sets;
}

cl_uint pcl_list_formats(cl_mem_object_type image_type, cl_image_format *out, cl_uint capacity) {
  cl_uint count = 0;
  for (size_t o = 0; o < PCL_COUNT_OF(orders); o++) {
    for (size_t t = 0; t < PCL_COUNT_OF(types); t++) {
      const cl_image_format format = {orders[o].name, types[t].name};
      if (!pcl_format_is_supported(format, image_type)) continue;
      if (count < capacity) out[count] = format;
      count++;
    }
  }
  return count;
}

bool pcl_orders_are_compatible(cl_channel_order a, cl_channel_order b) {
  return a == b || find_order(a).linear_twin == b || find_order(b).linear_twin == a || (a == CL_DEPTH && b == CL_R) ||
         (a == CL_R && b == CL_DEPTH);
}

static float to_srgb(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
  if (value < low) return low;
  return value > high ? high : value;
}

static int64_t normalize(float value, float low, int64_t scale) {
  return isnan(value) ? 0 : lrintf(fminf(fmaxf(value, low), 1) * (float)scale);
}

static int64_t encode_channel(channel_type type, const void *component, bool is_srgb) {
  union {
    float real;
    int32_t integer;
    uint32_t bits;
  } value;
  memcpy(&value, component, sizeof value);
  const int64_t max_unsigned = ((int64_t)1 << (8 * type.size)) - 1, max_signed = max_unsigned / 2;
  switch (type.encoding) {
    case UNORM: return normalize(is_srgb ? to_srgb(value.real) : value.real, 0, max_unsigned);
    case SNORM: return normalize(value.real, -1, max_signed);
    case UNSIGNED: return clamp(value.bits, 0, max_unsigned);
    case SIGNED: return clamp(value.integer, -max_signed - 1, max_signed);
    default: return type.size == sizeof(cl_half) ? cl_half_from_float(value.real, CL_HALF_RTE) : value.bits;
  }
}

// Blue is in the lowest bits.
static int64_t encode_packed(cl_channel_type type, const void *color) {
  float rgb[3];
  memcpy(rgb, color, sizeof rgb);
  int64_t pixel = 0;
  for (int channel = 0; channel < 3; channel++) {
    const int bits = type == CL_UNORM_INT_101010 ? 10 : 5 + (type == CL_UNORM_SHORT_565 && channel == 1);
    pixel = pixel << bits | normalize(rgb[channel], 0, (1 << bits) - 1);
  }
  return pixel;
}

void pcl_encode_pixel(cl_image_format format, const void *color, unsigned char out[PCL_MAX_PIXEL_SIZE]) {
  static const char components[] = "rgba";
  const channel_type type = find_type(format.image_channel_data_type);
  const channel_order order = find_order(format.image_channel_order);
  const pcl_float_environment callers = pcl_float_environment_enter();
  for (const char *channel = type.encoding == PACKED ? "r" : order.channels; *channel; channel++, out += type.size) {
    const char *component = (const char *)color + sizeof(float) * (size_t)(strchr(components, *channel) - components);
    const int64_t encoded = type.encoding == PACKED
                                ? encode_packed(type.name, color)
                                : encode_channel(type, component, order.linear_twin && *channel != 'a');
    memcpy(out, &encoded, type.size);
  }
  pcl_float_environment_leave(callers);
}
