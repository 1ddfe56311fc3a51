// Image reads, writes and queries, for every kind of image, format and sampler.
#include "tests/builtins/running/image_model.h"

typedef struct image_kind {
  const char *name, *swizzle;  // which components of a 4-vector make a coordinate
  cl_mem_object_type type;
  int axes, filtered_axes, size[3];
} image_kind;

static const image_kind kinds[] = {
    {"image2d", "xy", CL_MEM_OBJECT_IMAGE2D, 2, 2, {7, 5, 1}},
    {"image1d", "x", CL_MEM_OBJECT_IMAGE1D, 1, 1, {7, 1, 1}},
    {"image1d_array", "xy", CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 1, {7, 5, 1}},
    {"image2d_array", "xyzw", CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 2, {7, 5, 3}},
    {"image3d", "xyzw", CL_MEM_OBJECT_IMAGE3D, 3, 3, {7, 5, 3}},
};

static const cl_image_format rgba8 = {CL_RGBA, CL_UNORM_INT8};

static image_model make_model(const image_kind *kind, cl_image_format format) {
  image_model model = {format, {kind->size[0], kind->size[1], kind->size[2]}, kind->filtered_axes, NULL};
  fill_randomly(&model);
  return model;
}

static cl_mem make_image(const image_kind *kind, const image_model *model) {
  const cl_image_desc description = {.image_type = kind->type,
                                     .image_width = model->size[0],
                                     .image_height = model->size[1],
                                     .image_depth = model->size[2],
                                     .image_array_size = model->size[kind->axes - 1]};
  cl_mem image = clCreateImage(test_context(), CL_MEM_COPY_HOST_PTR, &model->format, &description, model->data, NULL);
  CHECK(image);
  return image;
}

// Defines IMAGE, COLOR, READ, WRITE and AT. A depth image's one channel is widened to a colour.
static cl_kernel build_for(const image_kind *kind, cl_image_format format, const char *source) {
  const bool is_depth = format.image_channel_order == CL_DEPTH;
  const char *suffix = color_type(format) == FLOAT ? "f" : color_type(format) == INT ? "i" : "ui";
  return build_kernel(format_text("#define IMAGE %s%s_t\n#define COLOR %s4\n#define AT(v) (v).%s\n"
                                  "#define READ(...) (COLOR)(read_image%s(__VA_ARGS__)%s)\n"
                                  "#define WRITE(image, at, color) write_image%s(image, at, (color)%s)\n%s",
                                  kind->name, is_depth ? "_depth" : "", types[color_type(format)].name, kind->swizzle,
                                  suffix, is_depth ? ", 0, 0, 1" : "", suffix, is_depth ? ".x" : "", source),
                      "-cl-std=CL3.0");
}

static void check_color(const image_kind *kind, cl_image_format format, color actual, color expected, color tolerance,
                        const char *what) {
  for (int k = 0; k < 4; k++)
    CHECK_MESSAGE(is_same_number(actual.channels[k], expected.channels[k]) ||
                      fabsl(actual.channels[k] - expected.channels[k]) <= tolerance.channels[k],
                  "%s of order 0x%x and type 0x%x, %s: channel %d is %.9Lg, not %.9Lg", kind->name,
                  format.image_channel_order, format.image_channel_data_type, what, k, actual.channels[k],
                  expected.channels[k]);
}

static color load_color(cl_image_format format, const void *array, size_t index) {
  color result;
  for (int k = 0; k < 4; k++) result.channels[k] = load_number(&types[color_type(format)], array, 4 * index + k);
  return result;
}

enum { SAMPLES = 300 };

// Multiples of 1/64 are exact in every step, so the model and the kernel choose the same texels.
static void choose_coordinates(const image_model *model, sampler_model sampler, float coordinates[SAMPLES][4]) {
  for (size_t i = 0; i < SAMPLES; i++) {
    for (int axis = 0; axis < 3; axis++) {
      const bool is_normalized = sampler.is_normalized && axis < model->filtered_axes;
      const number at = is_normalized ? random_between(-1.3, 2.3) : random_between(-2, model->size[axis] + 2);
      coordinates[i][axis] = (float)(rintl(at * 64) / 64);
    }
  }
}

static void check_sampling(const image_kind *kind, cl_image_format format, const sampler_model *samplers,
                           size_t count) {
  const image_model model = make_model(kind, format);
  cl_mem image = make_image(kind, &model);
  cl_kernel kernel =
      build_for(kind, format,
                "kernel void k(read_only IMAGE image, sampler_t sampler, global float4 *at, global COLOR *out) {"
                "  out[get_global_id(0)] = READ(image, sampler, AT(at[get_global_id(0)]));"
                "}");
  CHECK_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image), CL_SUCCESS);
  for (const sampler_model *s = samplers; s < samplers + count; s++) {
    const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                                s->is_normalized,
                                                CL_SAMPLER_ADDRESSING_MODE,
                                                s->addressing,
                                                CL_SAMPLER_FILTER_MODE,
                                                s->filter,
                                                0};
    cl_sampler sampler = clCreateSamplerWithProperties(test_context(), properties, NULL);
    CHECK_EQ(clSetKernelArg(kernel, 1, sizeof(cl_sampler), &sampler), CL_SUCCESS);
    float coordinates[SAMPLES][4] = {{0}};
    uint32_t out[SAMPLES][4] = {{0}};
    choose_coordinates(&model, *s, coordinates);
    set_buffer(kernel, 2, coordinates, sizeof coordinates);
    set_buffer(kernel, 3, out, sizeof out);
    run_kernel(kernel, (size_t[3]){SAMPLES}, NULL);

    const bool is_srgb = format.image_channel_order == CL_sRGBA || format.image_channel_order == CL_sBGRA;
    const number error = is_srgb ? 1e-5 : s->filter == CL_FILTER_LINEAR ? 1e-6 : 0x1p-23;
    for (size_t i = 0; i < SAMPLES; i++) {
      const number at[] = {coordinates[i][0], coordinates[i][1], coordinates[i][2]};
      check_color(kind, format, load_color(format, out, i), sample(&model, *s, at),
                  (color){{error, error, error, error}},
                  format_text("sampler %u, 0x%x, 0x%x at %Lg, %Lg, %Lg", s->is_normalized, s->addressing, s->filter,
                              at[0], at[1], at[2]));
    }
  }
  free(model.data);
}

// Writes a margin around the image too, which must change nothing, and reads each texel back in the same kernel.
static void check_writing(const image_kind *kind, cl_image_format format) {
  image_model model = make_model(kind, format);
  cl_mem image = make_image(kind, &model);
  cl_kernel kernel =
      build_for(kind, format,
                "kernel void k(read_write IMAGE image, global const COLOR *in, global COLOR *out) {"
                "  const int4 at = (int4)(get_global_id(0) - 1, get_global_id(1), get_global_id(2), 0);"
                "  WRITE(image, AT(at), in[get_global_linear_id()]);"
                "  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);"
                "  out[get_global_linear_id()] = READ(image, AT(at));"
                "}");
  const size_t range[3] = {model.size[0] + 2, model.size[1], model.size[2]}, count = range[0] * range[1] * range[2];
  const number_type *type = &types[color_type(format)];
  uint32_t in[SAMPLES][4], out[SAMPLES][4] = {{0}};
  for (size_t i = 0; i < 4 * count; i++)
    store_number(type, in, i,
                 type->precision && i % 7 ? (i % 61 ? random_between(-1.1, 1.1) : NAN) : random_number(type));
  CHECK_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image), CL_SUCCESS);
  set_buffer(kernel, 1, in, count * sizeof in[0]);
  set_buffer(kernel, 2, out, sizeof out);
  run_kernel(kernel, range, NULL);
  const size_t region[] = {model.size[0], model.size[1], model.size[2]};
  CHECK_EQ(clEnqueueReadImage(test_queue(), image, CL_TRUE, (size_t[3]){0}, region, 0, 0, model.data, 0, NULL, NULL),
           CL_SUCCESS);

  for (size_t i = 0; i < count; i++) {
    const int at[] = {(int)(i % range[0]) - 1, (int)(i / range[0] % range[1]), (int)(i / range[0] / range[1])};
    const color stored = read_texel(&model, at);
    check_color(kind, format, load_color(format, out, i), stored, (color){{1e-5, 1e-5, 1e-5, 1e-5}}, "read back");
    if (at[0] < 0 || at[0] == model.size[0]) continue;
    color tolerance;
    const color expected = after_writing(format, load_color(format, in, i), &tolerance);
    check_color(kind, format, stored, expected, tolerance, "written");
  }
  free(model.data);
}

static size_t supported_formats(cl_image_format *out, cl_uint capacity) {
  cl_uint count = 0;
  CHECK_EQ(clGetSupportedImageFormats(test_context(), CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, capacity, out, &count),
           CL_SUCCESS);
  CHECK(count > 0 && count <= capacity);
  return count;
}

TEST(every_format_is_read) {
  cl_image_format formats[256];
  for (size_t i = 0, count = supported_formats(formats, COUNT(formats)); i < count; i++) {
    const sampler_model sampler = {CL_FALSE, CL_ADDRESS_CLAMP,
                                   color_type(formats[i]) == FLOAT && i % 2 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST};
    check_sampling(&kinds[0], formats[i], &sampler, 1);
  }
}

TEST(every_format_is_written) {
  cl_image_format formats[256];
  for (size_t i = 0, count = supported_formats(formats, COUNT(formats)); i < count; i++)
    check_writing(&kinds[0], formats[i]);
}

TEST_AT_BOTH_LEVELS(every_kind_of_image_with_every_sampler) {
  sampler_model samplers[20];
  size_t count = 0;
  for (cl_addressing_mode addressing = CL_ADDRESS_NONE; addressing <= CL_ADDRESS_MIRRORED_REPEAT; addressing++)
    for (cl_bool is_normalized = addressing >= CL_ADDRESS_REPEAT; is_normalized <= CL_TRUE; is_normalized++)
      for (cl_filter_mode filter = CL_FILTER_NEAREST; filter <= CL_FILTER_LINEAR; filter++)
        samplers[count++] = (sampler_model){is_normalized, addressing, filter};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    check_sampling(&kinds[i], i % 2 ? (cl_image_format){CL_R, CL_FLOAT} : rgba8, samplers, count);
    check_writing(&kinds[i], rgba8);
  }
}

TEST(filtering_an_image_of_one_texel) {
  const image_kind point = {"image3d", "xyzw", CL_MEM_OBJECT_IMAGE3D, 3, 3, {1, 1, 1}};
  const sampler_model samplers[] = {{CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR},
                                    {CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR}};
  check_sampling(&point, rgba8, samplers, COUNT(samplers));
}

TEST(integer_coordinates_literal_samplers_and_queries) {
  const image_kind *kind = &kinds[3];
  const image_model model = make_model(kind, rgba8);
  cl_mem image = make_image(kind, &model);
  cl_kernel kernel = build_for(
      kind, rgba8,
      "constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;"
      "kernel void k(read_only IMAGE image, global float4 *out, global int *facts) {"
      "  const sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;"
      "  const int i = get_global_id(0);"
      "  const int4 at = (int4)(i % 9 - 1, i / 9 % 7 - 1, i / 63 - 1, 0);"
      "  out[2 * i] = READ(image, edge, at), out[2 * i + 1] = convert_float4(read_imageh(image, border, at));"
      "  vstore8((int8)(get_image_width(image), get_image_height(image), get_image_dim(image), "
      "get_image_array_size(image),"
      "                 get_image_channel_order(image), get_image_channel_data_type(image), 0), 0, facts);"
      "}");
  float out[9 * 7 * 5][2][4] = {{{0}}};
  int facts[8] = {0};
  CHECK_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image), CL_SUCCESS);
  set_buffer(kernel, 1, out, sizeof out);
  set_buffer(kernel, 2, facts, sizeof facts);
  run_kernel(kernel, (size_t[3]){COUNT(out)}, NULL);
  CHECK(memcmp(facts, (int[8]){7, 5, 7, 5, 3, CL_RGBA, CL_UNORM_INT8}, sizeof facts) == 0);
  for (int i = 0; i < (int)COUNT(out) * 2; i++) {
    const int x = i / 2 % 9, y = i / 2 / 9 % 7, layer = i / 2 / 63;
    const sampler_model sampler = {CL_FALSE, i % 2 ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST};
    check_color(kind, rgba8, load_color(rgba8, out, i), sample(&model, sampler, (number[]){x - 1, y - 1, layer - 1}),
                (color){{1e-3, 1e-3, 1e-3, 1e-3}}, "integer coordinates");
  }
  free(model.data);
}
