// Images and samplers.
#include <math.h>
#include <stdint.h>

#include "tests/api/fixture.h"

static const cl_image_format bytes_rgba = {CL_RGBA, CL_UNORM_INT8}, one_int = {CL_R, CL_SIGNED_INT32};
static const size_t zero[3], one[] = {1, 1, 1};

static cl_image_desc plane(size_t width, size_t height) {
  return (cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
}

static cl_mem make_image(cl_mem_flags flags, cl_image_format format, cl_image_desc desc, void *host) {
  return clCreateImage(context, flags, &format, &desc, host, &error);
}

TEST(image_creation_checks_its_arguments) {
  set_up();
  int host[64];
  cl_image_desc pitched = plane(4, 4), from_buffer = plane(8, 8);
  REFUSED(make_image(0, (cl_image_format){CL_BGRA, CL_FLOAT}, plane(4, 4), NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  REFUSED(make_image(0, (cl_image_format){CL_Rx, CL_FLOAT}, plane(4, 4), NULL), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  REFUSED(make_image(0, one_int, (cl_image_desc){.image_type = CL_MEM_OBJECT_BUFFER}, NULL),
          CL_INVALID_IMAGE_DESCRIPTOR);
  REFUSED(make_image(0, one_int, plane(1 << 20, 4), NULL), CL_INVALID_IMAGE_SIZE);
  REFUSED(clCreateImage2D(context, 0, &one_int, 0, 4, 0, NULL, &error), CL_INVALID_IMAGE_SIZE);
  pitched.image_row_pitch = 18;
  REFUSED(make_image(CL_MEM_USE_HOST_PTR, one_int, pitched, host), CL_INVALID_IMAGE_DESCRIPTOR);
  pitched.image_row_pitch = 20;
  REFUSED(make_image(0, one_int, pitched, NULL), CL_INVALID_IMAGE_DESCRIPTOR);
  from_buffer.buffer = make_buffer(255, NULL);
  REFUSED(make_image(0, one_int, from_buffer, NULL), CL_INVALID_IMAGE_SIZE);
  REFUSED(clCreateSampler(context, CL_TRUE, 0, CL_FILTER_LINEAR, &error), CL_INVALID_VALUE);
}

TEST(every_image_type_keeps_its_pixels_in_place) {
  set_up();
  static const struct {
    cl_mem_object_type type;
    size_t extent[3];
    const char *source;
  } cases[] = {
#define READS(type, at) "kernel void k(global int *a, " type " i) { *a = read_imagei(i, " at ").x; }"
      {CL_MEM_OBJECT_IMAGE1D, {5, 1, 1}, READS("image1d_t", "4")},
      {CL_MEM_OBJECT_IMAGE1D_ARRAY, {5, 3, 1}, READS("image1d_array_t", "(int2)(4, 2)")},
      {CL_MEM_OBJECT_IMAGE2D, {5, 4, 1}, READS("image2d_t", "(int2)(4, 3)")},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, {5, 4, 3}, READS("image2d_array_t", "(int4)(4, 3, 2, 0)")},
      {CL_MEM_OBJECT_IMAGE3D, {5, 4, 2}, READS("image3d_t", "(int4)(4, 3, 1, 0)")},
  };
  enum { ROW = 7, SLICE = 6 * ROW };
  int host[3 * SLICE];
  for (int i = 0; i < 3 * SLICE; i++) host[i] = i;
  cl_mem result = make_buffer(sizeof(int), NULL);
  for (size_t c = 0; c < 2 * sizeof cases / sizeof *cases; c++) {
    const cl_mem_object_type type = cases[c / 2].type;
    const size_t *extent = cases[c / 2].extent, last[] = {extent[0] - 1, extent[1] - 1, extent[2] - 1};
    const cl_image_desc desc = {type, 5, 4, 2, 3, ROW * sizeof(int), SLICE * sizeof(int), 0, 0, {NULL}};
    cl_mem image = make_image(c % 2 ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, one_int, desc, host);
    OK(error);
    const size_t expected = last[0] + last[1] * (type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? SLICE : ROW) + last[2] * SLICE;

    int packed[5 * 4 * 3];
    OK(clEnqueueReadImage(queue, image, CL_TRUE, zero, extent, 0, 0, packed, 0, NULL, NULL));
    CHECK_EQ(packed[extent[0] * extent[1] * extent[2] - 1], expected);
    CHECK_EQ(clEnqueueReadImage(queue, image, CL_TRUE, one, extent, 0, 0, packed, 0, NULL, NULL), CL_INVALID_VALUE);
    size_t row_pitch, slice_pitch;
    const int *mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, last, one, &row_pitch, &slice_pitch, 0,
                                          NULL, NULL, &error);
    CHECK_EQ(*mapped, expected);
    OK(clEnqueueUnmapMemObject(queue, image, (void *)mapped, 0, NULL, NULL));
    cl_kernel kernel = build_kernel(cases[c / 2].source, result);
    SET_ARGUMENT(kernel, 1, cl_mem, image);
    launch(kernel, 1);
    CHECK_EQ(read_int(result, 0), expected);
  }
}

TEST(pixels_travel_between_buffers_and_images) {
  set_up();
  cl_mem buffer = make_buffer(6 * sizeof(int), (int[]){1, 2, 3, 4, 5, 6});
  cl_mem first = make_image(0, one_int, plane(4, 4), NULL), second = make_image(0, one_int, plane(3, 2), NULL);
  const size_t inside[] = {1, 2, 0}, region[] = {3, 2, 1};
  OK(clEnqueueCopyBufferToImage(queue, buffer, first, 0, inside, region, 0, NULL, NULL));
  OK(clEnqueueWriteImage(queue, first, CL_TRUE, (size_t[]){2, 3, 0}, one, 0, 0, &(int){50}, 0, NULL, NULL));
  OK(clEnqueueCopyImage(queue, first, second, inside, zero, region, 0, NULL, NULL));
  OK(clEnqueueCopyImageToBuffer(queue, second, buffer, (size_t[]){1, 0, 0}, (size_t[]){1, 2, 1}, 0, 0, NULL, NULL));
  CHECK(read_int(buffer, 0) == 2 && read_int(buffer, 1) == 50);
  CHECK_EQ(clEnqueueCopyImage(queue, first, first, inside, (size_t[]){0, 1, 0}, region, 0, NULL, NULL),
           CL_MEM_COPY_OVERLAP);
  CHECK_EQ(
      clEnqueueCopyImage(queue, first, make_image(0, bytes_rgba, plane(4, 4), NULL), zero, zero, one, 0, NULL, NULL),
      CL_IMAGE_FORMAT_MISMATCH);

  cl_image_desc desc = plane(2, 2);
  desc.image_row_pitch = 3 * sizeof(int);
  desc.buffer = buffer;
  OK(clEnqueueFillImage(queue, make_image(0, one_int, desc, NULL), (int[4]){9}, zero, (size_t[]){2, 2, 1}, 0, NULL,
                        NULL));
  int values[6];
  read_buffer(buffer, sizeof values, values);
  CHECK(memcmp(values, (int[]){9, 9, 3, 9, 9, 6}, sizeof values) == 0);
}

// Two independent encoders, the host's and the builtins', have to agree.
TEST(a_fill_gives_what_a_kernel_would_write_in_every_format) {
  set_up();
  cl_kernel kernel = build_kernel(
      "kernel void k(write_only image2d_t image, uint4 color, int kind) {\n"
      "  if (kind == 0) write_imagef(image, (int2)0, as_float4(color));\n"
      "  if (kind == 1) write_imagei(image, (int2)0, as_int4(color));\n"
      "  if (kind == 2) write_imageui(image, (int2)0, color);\n"
      "}",
      NULL);
  const float reals[] = {0.2F, -0.7F, 1.5F, 0.1F};  // this alpha leaves the undefined bits of packed pixels clear
  const int integers[] = {5, -200, 70000, 130};
  cl_image_format formats[128];
  cl_uint count;
  OK(clGetSupportedImageFormats(context, CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE2D, 128, formats, &count));
  CHECK(count >= 24 && count <= 128);
  for (cl_uint f = 0; f < count; f++) {
    const cl_channel_type type = formats[f].image_channel_data_type;
    const int kind = (type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32) +
                     2 * (type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32);
    const void *color = kind ? (const void *)integers : reals;
    cl_mem image = make_image(0, formats[f], plane(2, 1), NULL);
    OK(clSetKernelArg(kernel, 1, sizeof reals, color));
    SET_ARGUMENT(kernel, 0, cl_mem, image);
    SET_ARGUMENT(kernel, 2, int, kind);
    launch(kernel, 1);
    OK(clEnqueueFillImage(queue, image, color, (size_t[]){1, 0, 0}, one, 0, NULL, NULL));
    char pixels[32];
    OK(clEnqueueReadImage(queue, image, CL_TRUE, zero, (size_t[]){2, 1, 1}, 0, 0, pixels, 0, NULL, NULL));
    const size_t size = QUERY(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE, size_t);
    CHECK_MESSAGE(memcmp(pixels, pixels + size, size) == 0, "order 0x%x, type 0x%x", formats[f].image_channel_order,
                  type);
  }
}

TEST(sampler_objects_reach_the_kernel) {
  set_up();
  cl_mem result = make_buffer(sizeof(float), NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global float *a, image2d_t i, sampler_t s, float x) { *a = read_imagef(i, s, (float2)(x, "
      "0.5f)).x; }",
      result);
  cl_mem image = make_image(CL_MEM_COPY_HOST_PTR, bytes_rgba, plane(2, 1), (uint8_t[]){51, 0, 0, 0, 255, 0, 0, 0});
  CHECK_EQ(clSetKernelArg(kernel, 1, sizeof(cl_mem), (void *)&result), CL_INVALID_MEM_OBJECT);
  SET_ARGUMENT(kernel, 1, cl_mem, image);
  static const struct {
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    float x, expected;
  } cases[] = {
      {CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_LINEAR, 1, 0.6F},
      {CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, 7, 0},
      {CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, 7, 1},
      {CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, 1.25F, 0.2F},
      {CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, 1.25F, 1},
  };
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
    cl_sampler sampler = clCreateSampler(context, cases[c].normalized, cases[c].addressing, cases[c].filter, &error);
    SET_ARGUMENT(kernel, 2, cl_sampler, sampler);
    SET_ARGUMENT(kernel, 3, float, cases[c].x);
    launch(kernel, 1);
    float value;
    read_buffer(result, sizeof value, &value);
    CHECK_MESSAGE(fabsf(value - cases[c].expected) < 1e-5F, "case %zu gave %g", c, value);
  }
}
