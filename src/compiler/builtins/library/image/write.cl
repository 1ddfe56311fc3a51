// Image writes, for T = float. A write outside the image is dropped, as GPUs drop it.
#include "src/compiler/builtins/library/image/format.h"
#include "src/compiler/builtins/library/math/arithmetic.h"

HELPER uint4 to_stored(format f, uint4 rgba) {
  switch (f.order) {
    case CLK_A: return rgba.wwww;
    case CLK_RA: return rgba.xwww;
    case CLK_BGRA:
    case CLK_sBGRA: return rgba.zyxw;
    case CLK_ARGB: return rgba.wxyz;
    case CLK_ABGR: return rgba.wzyx;
    default: return rgba;
  }
}

// From [0, 1] to [0, 255]. The polynomial, in the fourth root, stands in for the power of 1 / 2.4.
HELPER float linear_to_srgb(float linear) {
  const float curve = POLYNOMIAL(square_root(square_root(linear)), SRGB_ENCODE_TERMS) - 14.025f;
  return pick(linear < 0.0031308f, linear * (12.92f * 255), curve);
}

HELPER uint4 encode(format f, float4 color) {
  color = as_float4(to_stored(f, as_uint4(color)));
  if (f.type == CLK_FLOAT) return as_uint4(color);
  if (f.type == CLK_HALF_FLOAT) return CONVERT(uint4, as_ushort4(CONVERT(half4, color)));
  if (f.is_signed) {
    color = color == color ? color : 0;
    color = color > -1 ? color : -1;
  } else {
    color = color > 0 ? color : 0;
  }
  color = color < 1 ? color : 1;
  float4 scaled = color * CONVERT(float4, channel_maximum(f));
  if (f.is_srgb) scaled.xyz = (float3)(linear_to_srgb(color.x), linear_to_srgb(color.y), linear_to_srgb(color.z));
  return as_uint4(scaled + ROUNDER);
}

HELPER uint4 encode(format f, half4 color) { return encode(f, CONVERT(float4, color)); }
HELPER uint4 encode(format f, float depth) { return encode(f, (float4)depth); }

// The format says whether integers are signed, as SPIR-V does not.
HELPER uint4 encode(format f, uint4 color) {
  const uint4 stored = to_stored(f, color), highest = channel_maximum(f);
  return f.is_signed ? as_uint4(CLAMP(as_int4(stored), ~as_int4(highest), as_int4(highest))) : MIN(stored, highest);
}
HELPER uint4 encode(format f, int4 color) { return encode(f, as_uint4(color)); }

// Only the low bits of each channel count.
HELPER void store_channels(layout l, format f, int index, uint4 channels) {
  uint4 words = (channels & (uint4)UINT_MAX >> (32 - f.width)) << f.position;
  if (f.channel_bits == 8) words.x |= words.y | words.z | words.w;
  if (f.channel_bits == 16) words.xy = words.xz | words.yw;
  switch (f.size) {
    case 1: l.data[index] = words.x; break;
    case 2: ((global texel16 *)l.data)[index] = words.x; break;
    case 4: ((global texel32 *)l.data)[index] = words.x; break;
    case 8: ((global texel64 *)l.data)[index] = words.xy; break;
    default: ((global texel128 *)l.data)[index] = words; break;
  }
}

#define DEFINE_WRITE(image, width, axes, filtered_axes, spread, name, color_type, access)         \
  BUILTIN void name(access image handle, int##width coordinate, color_type color) {               \
    const format f = format_of(__pcl_image_view(handle));                                         \
    const layout l = layout_of(__pcl_image_view(handle), f);                                      \
    const int3 at = spread(int, coordinate);                                                      \
    if (is_inside(l, at, axes)) store_channels(l, f, texel_index(l, at, axes), encode(f, color)); \
  }
#define DEFINE_WRITES(each_image, ...)              \
  each_image(DEFINE_WRITE, __VA_ARGS__, write_only) \
  each_image(DEFINE_WRITE, __VA_ARGS__, read_write)

DEFINE_WRITES(EACH_COLOR_IMAGE, write_imagef, float4)
DEFINE_WRITES(EACH_COLOR_IMAGE, write_imageh, half4)
DEFINE_WRITES(EACH_COLOR_IMAGE, write_imagei, int4)
DEFINE_WRITES(EACH_COLOR_IMAGE, write_imageui, uint4)
DEFINE_WRITES(EACH_DEPTH_IMAGE, write_imagef, float)
