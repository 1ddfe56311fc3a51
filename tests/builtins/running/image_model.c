#include "tests/builtins/running/image_model.h"

typedef struct order_model {
  cl_channel_order order;
  int count;
  const char *sources;  // of red, green, blue and alpha: a stored channel's number, `z` for zero or `o` for one
} order_model;

static const order_model orders[] = {
    {CL_R, 1, "0zzo"},         {CL_A, 1, "zzz0"},         {CL_RG, 2, "01zo"},    {CL_RA, 2, "0zz1"},
    {CL_RGB, 1, "012o"},       {CL_RGBA, 4, "0123"},      {CL_BGRA, 4, "2103"},  {CL_ARGB, 4, "1230"},
    {CL_ABGR, 4, "3210"},      {CL_DEPTH, 1, "0zzo"},     {CL_sRGBA, 4, "0123"}, {CL_sBGRA, 4, "2103"},
    {CL_INTENSITY, 1, "0000"}, {CL_LUMINANCE, 1, "000o"},
};

typedef struct channel_model {
  cl_channel_type type;
  int stored_as;
  bool is_normalized;
  int packed_widths[3];
} channel_model;

static const channel_model channels[] = {
    {CL_SNORM_INT8, CHAR, true, {0}},
    {CL_SNORM_INT16, SHORT, true, {0}},
    {CL_UNORM_INT8, UCHAR, true, {0}},
    {CL_UNORM_INT16, USHORT, true, {0}},
    {CL_SIGNED_INT8, CHAR, false, {0}},
    {CL_SIGNED_INT16, SHORT, false, {0}},
    {CL_SIGNED_INT32, INT, false, {0}},
    {CL_UNSIGNED_INT8, UCHAR, false, {0}},
    {CL_UNSIGNED_INT16, USHORT, false, {0}},
    {CL_UNSIGNED_INT32, UINT, false, {0}},
    {CL_HALF_FLOAT, HALF, false, {0}},
    {CL_FLOAT, FLOAT, false, {0}},
    {CL_UNORM_SHORT_565, USHORT, true, {5, 6, 5}},
    {CL_UNORM_SHORT_555, USHORT, true, {5, 5, 5}},
    {CL_UNORM_INT_101010, UINT, true, {10, 10, 10}},
};

static const order_model *order_of(cl_image_format format) {
  for (size_t i = 0; i < COUNT(orders); i++)
    if (orders[i].order == format.image_channel_order) return &orders[i];
  FAIL("no model of the channel order 0x%x", format.image_channel_order);
}

static const channel_model *channel_of(cl_image_format format) {
  for (size_t i = 0; i < COUNT(channels); i++)
    if (channels[i].type == format.image_channel_data_type) return &channels[i];
  FAIL("no model of the channel type 0x%x", format.image_channel_data_type);
}

static const number_type *stored_type(cl_image_format format) { return &types[channel_of(format)->stored_as]; }

int color_type(cl_image_format format) {
  if (channel_of(format)->is_normalized || stored_type(format)->precision) return FLOAT;
  return stored_type(format)->is_signed ? INT : UINT;
}

void fill_randomly(image_model *image) {
  const number_type *type = stored_type(image->format);
  const size_t count = image->size[0] * image->size[1] * image->size[2] * order_of(image->format)->count;
  CHECK((image->data = calloc(count, type->bits / 8)));
  for (size_t i = 0; i < count; i++)
    store_number(type, image->data, i, type->precision ? random_between(-2, 2) : random_number(type));
}

static bool is_srgb(cl_image_format format, int channel) {
  return channel < 3 && (format.image_channel_order == CL_sRGBA || format.image_channel_order == CL_sBGRA);
}

static number maximum_of(cl_image_format format, int channel) {
  const int width = channel < 3 ? channel_of(format)->packed_widths[channel] : 0;
  return width ? (1 << width) - 1 : highest_of(stored_type(format));
}

static number stored_channel(const image_model *image, size_t texel, int channel) {
  const channel_model *model = channel_of(image->format);
  const bool is_packed = model->packed_widths[0];
  number value = load_number(stored_type(image->format), image->data,
                             is_packed ? texel : texel * order_of(image->format)->count + channel);
  if (is_packed) {
    for (int later = channel + 1; later < 3; later++) value = floorl(ldexpl(value, -model->packed_widths[later]));
    value = fmodl(value, 1 << model->packed_widths[channel]);
  }
  if (model->is_normalized) value = fmaxl(value / maximum_of(image->format, channel), -1);
  if (is_srgb(image->format, channel))
    value = value <= 0.04045L ? value / 12.92L : powl((value + 0.055L) / 1.055L, 2.4L);
  return value;
}

color read_texel(const image_model *image, const int at[3]) {
  bool is_inside = true;
  for (int axis = 0; axis < 3; axis++) is_inside &= at[axis] >= 0 && at[axis] < image->size[axis];
  color result;
  for (int k = 0; k < 4; k++) {
    const char source = order_of(image->format)->sources[k];
    const size_t texel = (at[2] * image->size[1] + at[1]) * image->size[0] + at[0];
    result.channels[k] = source == 'o'                 ? 1
                         : source == 'z' || !is_inside ? 0
                                                       : stored_channel(image, texel, source - '0');
  }
  return result;
}

static int clamp(number x, int low, int high) { return (int)fminl(fmaxl(x, low), high); }

// The texel on one side of the coordinate, and its weight.
static int locate(sampler_model sampler, number at, int size, int side, number *weight) {
  if (sampler.addressing == CL_ADDRESS_REPEAT) at -= floorl(at);
  if (sampler.addressing == CL_ADDRESS_MIRRORED_REPEAT) at = fabsl(at - 2 * rintl(at / 2));
  if (sampler.is_normalized) at *= size;
  if (sampler.filter == CL_FILTER_LINEAR) at -= 0.5L;
  const number fraction = sampler.filter == CL_FILTER_LINEAR ? at - floorl(at) : 0;
  *weight *= side ? fraction : 1 - fraction;
  const int index = (int)floorl(at) + side;
  if (sampler.addressing == CL_ADDRESS_REPEAT) return (index + size) % size;
  return sampler.addressing == CL_ADDRESS_CLAMP || sampler.addressing == CL_ADDRESS_NONE ? index
                                                                                         : clamp(index, 0, size - 1);
}

color sample(const image_model *image, sampler_model sampler, const number at[3]) {
  color sum = {{0}};
  for (int corner = 0; corner < 1 << image->filtered_axes; corner++) {
    number weight = 1;
    int texel[3];
    for (int axis = 0; axis < 3; axis++) {
      texel[axis] = axis < image->filtered_axes
                        ? locate(sampler, at[axis], image->size[axis], corner >> axis & 1, &weight)
                        : clamp(rintl(at[axis]), 0, image->size[axis] - 1);
    }
    const color value = read_texel(image, texel);
    for (int k = 0; k < 4; k++) sum.channels[k] += weight * value.channels[k];
  }
  return sum;
}

color after_writing(cl_image_format format, color written, color *tolerance) {
  const number_type *type = stored_type(format);
  const char *sources = order_of(format)->sources;
  color result = {{0}};
  *tolerance = result;
  for (int k = 0; k < 4; k++) {
    const number value = written.channels[strchr(sources, sources[k]) - sources];
    if (sources[k] == 'o' || sources[k] == 'z') {
      result.channels[k] = sources[k] == 'o';
    } else if (channel_of(format)->is_normalized) {
      const number clamped = isnan(value) ? 0 : fminl(fmaxl(value, type->is_signed ? -1 : 0), 1);
      const number slope =
          is_srgb(format, k) ? fmaxl(2.4L / 1.055L * powl(clamped + 0.001L, 1.4L / 2.4L), 1 / 12.92L) : 1;
      result.channels[k] = clamped;
      tolerance->channels[k] = 0.6L * slope / maximum_of(format, k);
    } else {
      result.channels[k] = type->precision ? round_to_floating(type, value, rintl)
                                           : fminl(fmaxl(value, lowest_of(type)), highest_of(type));
    }
  }
  return result;
}
