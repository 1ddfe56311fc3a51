// Image reads, for T = float. A read outside the image gives the border colour even where the specification leaves it
// undefined, since programs written for GPUs do that and expect to survive.
#include "src/compiler/builtins/library/image/format.h"
#include "src/compiler/builtins/library/math/coefficients.h"

HELPER uint4 load_words(layout l, format f, int index) {
  switch (f.size) {
    case 1: return (uint4)(l.data[index], 0, 0, 0);
    case 2: return (uint4)(((global texel16 *)l.data)[index], 0, 0, 0);
    case 4: return (uint4)(((global texel32 *)l.data)[index], 0, 0, 0);
    case 8: return (uint4)(((global texel64 *)l.data)[index], 0, 0);
    default: return ((global texel128 *)l.data)[index];
  }
}

// The channels in storage order, extended to 32 bits. Every border colour is stored as zeros.
HELPER uint4 load_channels(layout l, format f, int index, bool is_border) {
  uint4 words = 0;
  if (!is_border) words = load_words(l, f, index);
  if (f.channel_bits == 8) words = words.xxxx;
  if (f.channel_bits == 16) words = words.xxyy;
  const uint4 at_top = words << (32 - f.width - f.position);
  return f.is_signed ? as_uint4(as_int4(at_top) >> as_int4(32 - f.width)) : at_top >> (32 - f.width);
}

// Both run from 0 to 255. The polynomial, in the square root, stands in for the power of 2.4.
HELPER float3 srgb_to_linear(float3 stored) {
#pragma OPENCL FP_CONTRACT ON
  const float3 base = (stored + 14.025f) * (1 / 269.025f);
  const float3 root = __builtin_elementwise_sqrt(base);
  const float terms[] = {SRGB_DECODE_TERMS};
  float3 sum = 0;
  UNROLLED_FOR (int i = sizeof terms / sizeof terms[0] - 1; i >= 0; i--) sum = sum * root + terms[i];
  const float3 curve = base * base * sum;
  return stored < 11 ? stored * (1 / 12.92f) : stored == 255 ? stored : curve;
}

// Normalised channels keep their integer scale, which is removed once, after filtering.
HELPER float4 to_unscaled(format f, uint4 channels) {
  if (f.type == CLK_FLOAT) return as_float4(channels);
  if (f.type == CLK_HALF_FLOAT) return CONVERT(float4, as_half4(CONVERT(ushort4, channels)));
  // Two integers stand for -1.
  const int4 values = f.is_signed ? MAX(as_int4(channels), -as_int4(channel_maximum(f))) : as_int4(channels);
  const float4 result = CONVERT(float4, values);
  return f.is_srgb ? (float4)(srgb_to_linear(result.xyz), result.w) : result;
}

HELPER uint4 to_rgba(format f, uint4 stored, uint one) {
  switch (f.order) {
    case CLK_R:
    case CLK_DEPTH: return (uint4)(stored.x, 0, 0, one);
    case CLK_A: return (uint4)(0, 0, 0, stored.x);
    case CLK_RG: return (uint4)(stored.xy, 0, one);
    case CLK_RA: return (uint4)(stored.x, 0, 0, stored.y);
    case CLK_RGB: return (uint4)(stored.xyz, one);
    case CLK_INTENSITY: return stored.xxxx;
    case CLK_LUMINANCE: return (uint4)(stored.xxx, one);
    case CLK_BGRA:
    case CLK_sBGRA: return stored.zyxw;
    case CLK_ARGB: return stored.yzwx;
    case CLK_ABGR: return stored.wzyx;
    default: return stored;
  }
}

HELPER float4 to_color(format f, float4 unscaled) {
  const float4 scaled = unscaled * (1 / CONVERT(float4, channel_maximum(f)));
  return as_float4(to_rgba(f, as_uint4(f.is_normalized ? scaled : unscaled), as_uint(1.0f)));
}

// The texels that a coordinate selects along each axis. Without filtering, only `first` counts.
typedef struct footprint {
  int3 first, second;
  float3 weight;  // of the second
  bool may_be_outside;
} footprint;

HELPER uint address_mode(uint sampler) { return sampler & PCL_SAMPLER_ADDRESS_MASK; }

HELPER bool has_border(uint sampler) {
  return (address_mode(sampler) == PCL_SAMPLER_ADDRESS_CLAMP) | (address_mode(sampler) == PCL_SAMPLER_ADDRESS_NONE);
}

HELPER int3 clamp_to_edge(layout l, int3 at) { return CLAMP(at, (int3)0, l.size - 1); }

// NaN becomes `low`.
HELPER float3 bounded(float3 at, float3 low, int3 high) {
  const float3 raised = at > low ? at : low;
  return raised < CONVERT(float3, high) ? raised : CONVERT(float3, high);
}

// The two texels are neighbours even at the edge, where one has all the weight. So a row's pair is one access.
HELPER footprint clamped_footprint(layout l, float3 at, bool is_filtered) {
  at = bounded(at, 0, l.size - 1);
  const int3 step = is_filtered ? MIN(l.size - 1, (int3)1) : 0;
  const int3 first = is_filtered ? MIN(CONVERT(int3, at), l.size - 1 - step) : CONVERT(int3, at);
  return (footprint){first, first + step, at - CONVERT(float3, first), false};
}

HELPER footprint unclamped_footprint(layout l, float3 at, bool repeats) {
  at = bounded(at, -2, l.size + 1);
  const float3 whole = __builtin_elementwise_floor(at);
  const int3 first = CONVERT(int3, whole), second = first + 1;
  if (!repeats) return (footprint){first, second, at - whole, true};
  const int3 last = l.size - 1;
  return (footprint){first < 0      ? last
                     : first > last ? 0
                                    : first,
                     (second < 0) | (second > last) ? 0 : second, at - whole, false};
}

HELPER footprint locate(layout l, uint sampler, int3 at, uint axes, uint filtered_axes) {
  footprint result = {.first = has_border(sampler) ? at : clamp_to_edge(l, at), .may_be_outside = has_border(sampler)};
  if (axes != filtered_axes) result.first.z = clamp_to_edge(l, at).z;
  result.second = result.first;
  return result;
}

HELPER footprint locate(layout l, uint sampler, float3 at, uint axes, uint filtered_axes) {
  const int3 layer = CONVERT(int3, __builtin_elementwise_rint(bounded(at, 0, l.size - 1)));
  const bool repeats = address_mode(sampler) == PCL_SAMPLER_ADDRESS_REPEAT;
  if (repeats) at -= __builtin_elementwise_floor(at);
  if (address_mode(sampler) == PCL_SAMPLER_ADDRESS_MIRRORED_REPEAT)
    at = __builtin_elementwise_abs(at - 2 * __builtin_elementwise_rint(0.5f * at));
  if (sampler & PCL_SAMPLER_NORMALIZED) at *= CONVERT(float3, l.size);
  const bool is_filtered = sampler & PCL_SAMPLER_FILTER_LINEAR;
  if (is_filtered) at -= 0.5f;

  footprint result =
      has_border(sampler) | repeats ? unclamped_footprint(l, at, repeats) : clamped_footprint(l, at, is_filtered);
  if (axes != filtered_axes) result.first.z = result.second.z = layer.z;
  return result;
}

// Integer channels blend through their difference, which keeps a flat colour exact. Floats could overflow that way.
HELPER float4 blend(format f, float4 a, float4 b, float weight) {
#pragma OPENCL FP_CONTRACT ON
  return f.is_normalized ? a + weight * (b - a) : (1 - weight) * a + weight * b;
}

HELPER uint4 fetch(layout l, format f, footprint p, int3 at, uint axes) {
  return load_channels(l, f, texel_index(l, at, axes), p.may_be_outside & !is_inside(l, at, axes));
}

// Bit 0 of `corner` chooses the second texel along x, bit 1 along y and bit 2 along z.
HELPER float4 read_corner(layout l, format f, footprint p, uint corner, uint axes) {
  return to_unscaled(f, fetch(l, f, p, (corner & (uint3)(X, Y, Z)) != 0 ? p.second : p.first, axes));
}

HELPER float4 read_color(layout l, format f, footprint p, bool is_filtered, uint axes, uint filtered_axes) {
  float4 values[(X | Y | Z) + 1];
  values[0] = read_corner(l, f, p, 0, axes);
  if (is_filtered) {
    UNROLLED_FOR (uint corner = 1; corner <= filtered_axes; corner++)
      values[corner] = read_corner(l, f, p, corner, axes);
    UNROLLED_FOR (uint axis = 0; 1 << axis <= filtered_axes; axis++) {
      UNROLLED_FOR (uint corner = 0; corner <= filtered_axes; corner += 2 << axis)
        values[corner] = blend(f, values[corner], values[corner + (1 << axis)], p.weight[axis]);
    }
  }
  return to_color(f, values[0]);
}

// Integer coordinates and integer images are never filtered.
#define DEFINE_SAMPLERS(coordinate, can_filter)                                                             \
  HELPER float4 sample_color(view image, uint sampler, coordinate at, uint axes, uint filtered_axes) {      \
    const format f = format_of(image);                                                                      \
    const layout l = layout_of(image, f);                                                                   \
    const bool is_filtered = can_filter & ((sampler & PCL_SAMPLER_FILTER_LINEAR) != 0);                     \
    return read_color(l, f, locate(l, sampler, at, axes, filtered_axes), is_filtered, axes, filtered_axes); \
  }                                                                                                         \
  HELPER uint4 sample_integers(view image, uint sampler, coordinate at, uint axes, uint filtered_axes) {    \
    const format f = format_of(image);                                                                      \
    const layout l = layout_of(image, f);                                                                   \
    const footprint p = locate(l, sampler & ~PCL_SAMPLER_FILTER_LINEAR, at, axes, filtered_axes);           \
    return to_rgba(f, fetch(l, f, p, p.first, axes), 1);                                                    \
  }
DEFINE_SAMPLERS(int3, false)
DEFINE_SAMPLERS(float3, true)

#define READ_F(...) sample_color(__VA_ARGS__)
#define READ_H(...) CONVERT(half4, sample_color(__VA_ARGS__))
#define READ_I(...) as_int4(sample_integers(__VA_ARGS__))
#define READ_UI(...) sample_integers(__VA_ARGS__)
#define READ_DEPTH(...) sample_color(__VA_ARGS__).x

#define DEFINE_SAMPLED(image, width, axes, filtered_axes, spread, result, name, read, coordinate)                    \
  BUILTIN result name(read_only image handle, sampler_t sampler, coordinate##width at) {                             \
    return read(__pcl_image_view(handle), __pcl_sampler_bits(sampler), spread(coordinate, at), axes, filtered_axes); \
  }
#define DEFINE_UNSAMPLED(image, width, axes, filtered_axes, spread, result, name, read, access)   \
  BUILTIN result name(access image handle, int##width at) {                                       \
    return read(__pcl_image_view(handle), PCL_SAMPLER_ADDRESS_NONE, spread(int, at), axes, axes); \
  }
#define DEFINE_READS(each_sampled_image, each_image, ...) \
  each_sampled_image(DEFINE_SAMPLED, __VA_ARGS__, int)    \
  each_sampled_image(DEFINE_SAMPLED, __VA_ARGS__, float)  \
  each_image(DEFINE_UNSAMPLED, __VA_ARGS__, read_only)    \
  each_image(DEFINE_UNSAMPLED, __VA_ARGS__, read_write)

DEFINE_READS(EACH_SAMPLED_COLOR_IMAGE, EACH_COLOR_IMAGE, float4, read_imagef, READ_F)
DEFINE_READS(EACH_SAMPLED_COLOR_IMAGE, EACH_COLOR_IMAGE, half4, read_imageh, READ_H)
DEFINE_READS(EACH_SAMPLED_COLOR_IMAGE, EACH_COLOR_IMAGE, int4, read_imagei, READ_I)
DEFINE_READS(EACH_SAMPLED_COLOR_IMAGE, EACH_COLOR_IMAGE, uint4, read_imageui, READ_UI)
DEFINE_READS(EACH_DEPTH_IMAGE, EACH_DEPTH_IMAGE, float, read_imagef, READ_DEPTH)
