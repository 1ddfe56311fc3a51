#include <stdint.h>

#include "tests/platforms/device.h"

enum { ITEMS = 1001 };  // so that the last register is not full

TEST(bytes_saturate) {
  static cl_uchar in[ITEMS], out[ITEMS];
  for (int i = 0; i < ITEMS; i++) in[i] = (cl_uchar)i;
  RUN("brighten", ITEMS, out, in);
  for (int i = 0; i < ITEMS; i++) CHECK_EQ(out[i], in[i] > 215 ? 255 : in[i] + 40);
}

TEST(structs_have_the_layout_of_opencl_c) {
  static struct {
    cl_int tag;
    _Alignas(16) cl_float vector[4];
    cl_char letter;
    _Alignas(8) cl_long number;
  } in[ITEMS];
  static cl_long out[ITEMS];
  for (int i = 0; i < ITEMS; i++) {
    in[i].tag = i % 2;
    in[i].vector[1] = (float)i;
    in[i].letter = -3;
    in[i].number = 1000 * (cl_long)i;
  }
  RUN("read_structs", ITEMS, out, in);
  for (int i = 0; i < ITEMS; i++) CHECK_EQ(out[i], 1001 * i - 3 + (i % 2 ? 20 : 6) + 48 + (int)sizeof(size_t));
}

TEST(groups_share_through_barriers_sub_groups_and_atomics) {
  enum { COUNT = 64 * 100, TOTAL = COUNT * (COUNT - 1) / 2 };
  static cl_int in[COUNT];
  cl_long totals[2] = {0};
  for (int i = 0; i < COUNT; i++) in[i] = i;
  RUN("sum", COUNT, totals, in);
  CHECK_EQ(totals[0], (cl_long)TOTAL << 20);
  CHECK_EQ(totals[1], TOTAL);
}

TEST(lanes_diverge_divide_and_convert) {
  static cl_long in[ITEMS], out[ITEMS];
  for (int i = 0; i < ITEMS; i++) in[i] = (int64_t)((uint64_t)i * 0x9E3779B97F4A7C15) / 4;
  RUN("diverge", ITEMS, out, in);
  for (int i = 0; i < ITEMS; i++) {
    const int64_t x = in[i];
    int steps = 0, digits[10] = {0};
    for (uint32_t n = (uint32_t)(x % 1000 + 1002); n != 1; steps++) {
      digits[n % 10]++;
      n = n % 2 ? 3 * n + 1 : n / 2;
    }
    CHECK_EQ(out[i], x / steps + (int64_t)((uint64_t)x % (uint64_t)(i + 1)) + (int32_t)x / (steps - 200) +
                         digits[i % 10] + (int64_t)(float)x + (int64_t)(double)x);
  }
}

TEST(images_are_read_and_written) {
  static cl_uchar pixels[4 * ITEMS];
  for (int i = 0; i < 4 * ITEMS; i++) pixels[i] = (cl_uchar)(7 * i);
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = ITEMS, .image_height = 1};
  cl_mem in = clCreateImage(the_device()->context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, NULL);
  cl_mem out = clCreateImage(the_device()->context, 0, &format, &shape, NULL, NULL);
  enqueue("swap_channels", ITEMS, out, in, NULL, NULL);
  OK(clEnqueueReadImage(the_device()->queue, out, CL_TRUE, (size_t[3]){0}, (size_t[]){ITEMS, 1, 1}, 0, 0, pixels, 0,
                        NULL, NULL));
  for (int i = 0; i < 4 * ITEMS; i++) CHECK_EQ(pixels[i], (cl_uchar)(7 * (i ^ 3)));
  OK(clReleaseMemObject(in));
  OK(clReleaseMemObject(out));
}

// tests/platforms/run looks for the line.
TEST(kernels_print) {
  const cl_float in[] = {1.5F, 2.5F};
  cl_int status[] = {-1};
  RUN("print", 1, status, in);
  CHECK_EQ(status[0], 0);
}
