// What Clang makes of kernels.cl, against the same source built here.
#include <stdio.h>
#include <stdlib.h>

#include "tests/intermediate/fixture.h"

enum { ITEMS = 64, WORDS = 64, SIDE = 8 };

typedef struct outcome {
  cl_uint words[ITEMS][WORDS], canvas[SIDE * SIDE];
} outcome;

static cl_mem make_image(cl_channel_type type, size_t height, void *texels) {
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIDE, .image_height = height};
  cl_mem image =
      clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, type}, &shape, texels, &error);
  OK(error);
  return image;
}

static void run(cl_program program, const char *name, outcome *out) {
  cl_uint inputs[4 * ITEMS];
  unsigned seed = 1;
  for (int i = 0; i < 4 * ITEMS; i++) inputs[i] = (cl_uint)rand_r(&seed) << 16 ^ (cl_uint)rand_r(&seed);
  *out = (outcome){0};
  cl_kernel kernel = clCreateKernel(program, name, &error);
  OK(error);
  cl_mem words = make_buffer(sizeof out->words, NULL), canvas = make_image(CL_SIGNED_INT8, SIDE, out->canvas);
  SET_ARGUMENT(kernel, 0, cl_mem, words);
  SET_ARGUMENT(kernel, 1, cl_mem, make_buffer(sizeof inputs, inputs));
  SET_ARGUMENT(kernel, 2, cl_mem, make_image(CL_UNORM_INT8, SIDE / 2, inputs));
  SET_ARGUMENT(kernel, 3, cl_mem, canvas);
  SET_ARGUMENT(kernel, 4, cl_sampler, clCreateSampler(context, false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, &error));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){ITEMS / 2}, 0, NULL, NULL));
  read_buffer(words, sizeof out->words, out->words);
  OK(clEnqueueReadImage(queue, canvas, CL_TRUE, (size_t[3]){0}, (size_t[]){SIDE, SIDE, 1}, 0, 0, out->canvas, 0, NULL,
                        NULL));
}

static void compare(const char *module, const char *name, const outcome *actual, const outcome *expected) {
  for (int item = 0; item < ITEMS; item++) {
    for (int word = 0; word < WORDS; word++) {
      CHECK_MESSAGE(actual->words[item][word] == expected->words[item][word],
                    "%s: word %d of work-item %d of %s is %#x, not %#x", module, word, item, name,
                    actual->words[item][word], expected->words[item][word]);
    }
  }
  CHECK_MESSAGE(memcmp(actual->canvas, expected->canvas, sizeof actual->canvas) == 0, "%s: %s drew", module, name);
}

TEST(modules_from_clang_give_the_results_of_their_source) {
  static const char *const modules[] = {"kernels.O0.spv", "kernels.O2.spv", "kernels.O2.bc"};
  enum { COUNT = sizeof modules / sizeof *modules };
  set_up();
  const pcl_bytes text = read_module("kernels.cl");
  cl_program source = build_program(strndup(text.data, text.size), "-cl-std=CL3.0"), programs[COUNT];
  for (int i = 0; i < COUNT; i++) programs[i] = build_from(read_module(modules[i]), NULL);
  char names[1024];
  OK(clGetProgramInfo(source, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL));
  char *rest = names;
  for (const char *name; (name = strsep(&rest, ";"));) {
    static outcome expected, actual;
    run(source, name, &expected);
    CHECK(expected.words[ITEMS - 1][0] || expected.words[ITEMS - 1][1] || expected.words[0][0]);
    for (int i = 0; i < COUNT; i++) {
      run(programs[i], name, &actual);
      compare(modules[i], name, &actual, &expected);
    }
  }
}
