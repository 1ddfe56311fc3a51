// Kernel arguments and NDRanges, through all the variants that a kernel goes through.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/api/fixture.h"

static const char adds[] = "kernel void k(global int *a, int by) { a[get_global_id(0)] += by; }";

static cl_int try_range(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                        const size_t *local) {
  return clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL);
}

TEST(arguments_are_checked) {
  set_up();
  cl_kernel kernel = build_kernel("kernel void k(global int *a, int3 v, local int *l, sampler_t s) {}", NULL);
  cl_int3 vector = {{0}};
  CHECK_EQ(clSetKernelArg(kernel, 4, sizeof vector, &vector), CL_INVALID_ARG_INDEX);
  CHECK_EQ(clSetKernelArg(kernel, 0, 1, &vector), CL_INVALID_ARG_SIZE);
  CHECK_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&queue), CL_INVALID_MEM_OBJECT);
  CHECK_EQ(clSetKernelArg(kernel, 1, 12, &vector), CL_INVALID_ARG_SIZE);
  CHECK_CONTAINS(cause, "argument 1 (int3 v)");
  CHECK_EQ(clSetKernelArg(kernel, 1, sizeof vector, NULL), CL_INVALID_ARG_VALUE);
  CHECK_EQ(clSetKernelArg(kernel, 2, 4, &vector), CL_INVALID_ARG_VALUE);
  CHECK_EQ(clSetKernelArg(kernel, 2, 0, NULL), CL_INVALID_ARG_SIZE);
  CHECK_EQ(clSetKernelArg(kernel, 3, sizeof(cl_sampler), (void *)&queue), CL_INVALID_SAMPLER);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
  OK(clSetKernelArg(kernel, 1, sizeof vector, &vector));
  OK(clSetKernelArg(kernel, 2, SIZE_MAX, NULL));
  CHECK_EQ(clEnqueueTask(queue, kernel, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS);
  SET_ARGUMENT(kernel, 3, cl_sampler, clCreateSamplerWithProperties(context, NULL, NULL));
  CHECK_EQ(clEnqueueTask(queue, kernel, 0, NULL, NULL), CL_OUT_OF_RESOURCES);
}

TEST(ranges_are_checked) {
  set_up();
  cl_kernel kernel = kernel_of(build_program("kernel void k() {}", NULL), NULL);
  const size_t hundreds[] = {100, 100, 100}, huge[] = {SIZE_MAX / 2, 8192};
  CHECK_EQ(try_range(kernel, 0, NULL, hundreds, NULL), CL_INVALID_WORK_DIMENSION);
  CHECK_EQ(try_range(kernel, 4, NULL, hundreds, NULL), CL_INVALID_WORK_DIMENSION);
  CHECK_EQ(try_range(kernel, 2, NULL, huge, NULL), CL_INVALID_GLOBAL_WORK_SIZE);
  CHECK_EQ(try_range(kernel, 1, &(size_t){SIZE_MAX - 5}, hundreds, NULL), CL_INVALID_GLOBAL_OFFSET);
  CHECK_EQ(try_range(kernel, 1, NULL, hundreds, &(size_t){7}), CL_INVALID_WORK_GROUP_SIZE);
  CHECK_EQ(try_range(kernel, 1, NULL, hundreds, &(size_t){0}), CL_INVALID_WORK_GROUP_SIZE);
  CHECK_EQ(try_range(kernel, 3, NULL, hundreds, hundreds), CL_INVALID_WORK_GROUP_SIZE);
  CHECK_EQ(try_range(kernel, 1, NULL, huge + 1, huge + 1), CL_INVALID_WORK_ITEM_SIZE);
  OK(try_range(kernel, 1, NULL, &(size_t){0}, NULL));

  cl_mem buffer = make_buffer(sizeof(int), NULL);
  kernel = build_kernel(
      "__attribute__((reqd_work_group_size(5, 1, 1))) kernel void k(global int *a) { *a = get_local_size(0); }",
      buffer);
  CHECK_EQ(try_range(kernel, 1, NULL, hundreds, &(size_t){10}), CL_INVALID_WORK_GROUP_SIZE);
  launch(kernel, 100);
  CHECK_EQ(read_int(buffer, 0), 5);
}

// `id` is an expression for the global id in dimension d.
static void check_each_item_runs_once(const char *id, const size_t *local) {
  char source[512];
  snprintf(
      source, sizeof source,
      "#define AT(d) (%s - get_global_offset(d))\n"
      "kernel void k(global int *a) {\n"
      "  a[(AT(2) * get_global_size(1) + AT(1)) * get_global_size(0) + AT(0)] += get_global_id(0) + get_work_dim();\n"
      "}",
      id);
  cl_kernel kernel = build_kernel(source, NULL);
  static const size_t ranges[][4] = {{1, 1, 1, 1},   {1, 127, 1, 1}, {1, 100003, 1, 1}, {2, 1, 513, 1}, {2, 5001, 7, 1},
                                     {2, 96, 64, 1}, {3, 3, 5, 301}, {3, 33, 17, 9},    {3, 1, 1, 77}};
  const size_t offset[] = {11, (size_t)1 << 33, 5};
  for (size_t r = 0; r < sizeof ranges / sizeof *ranges; r++) {
    const size_t dimensions = ranges[r][0], *global = ranges[r] + 1, items = global[0] * global[1] * global[2];
    int *values = malloc((items + 1) * sizeof *values);
    cl_mem buffer = make_buffer((items + 1) * sizeof *values, NULL);
    SET_ARGUMENT(kernel, 0, cl_mem, buffer);
    OK(try_range(kernel, (cl_uint)dimensions, offset, global, local));
    read_buffer(buffer, (items + 1) * sizeof *values, values);
    for (size_t i = 0; i < items; i++)
      CHECK_MESSAGE((size_t)values[i] == offset[0] + i % global[0] + dimensions, "range %zu, item %zu", r, i);
    CHECK_EQ(values[items], 0);
    free(values);
  }
}

#define ID_FROM_GROUP "(get_group_id(d) * get_enqueued_local_size(d) + get_local_id(d) + get_global_offset(d))"

TEST(odd_ranges_with_virtual_groups) {
  set_up();
  check_each_item_runs_once("get_global_id(d)", NULL);
}

TEST(odd_ranges_with_chosen_groups) {
  set_up();
  check_each_item_runs_once(ID_FROM_GROUP, NULL);
}

TEST(odd_ranges_with_non_uniform_groups) {
  set_up();
  check_each_item_runs_once(ID_FROM_GROUP, (size_t[]){6, 4, 2});
}

TEST(local_arguments_are_separate_at_every_local_size) {
  set_up();
  enum { ITEMS = 5040 };
  static int values[ITEMS];
  cl_mem buffer = make_buffer(sizeof values, NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *out, local char *a, local int *b) {\n"
      "  int i = get_local_id(0), mirror = get_local_size(0) - 1 - i;\n"
      "  a[i] = i; b[i] = 100 * get_group_id(0);\n"
      "  barrier(CLK_LOCAL_MEM_FENCE);\n"
      "  out[get_global_id(0)] = a[mirror] + b[mirror];\n"
      "}",
      buffer);
  for (size_t local = 1; local <= 10; local++) {  // more sizes than there are variants for
    OK(clSetKernelArg(kernel, 1, local, NULL));
    OK(clSetKernelArg(kernel, 2, local * sizeof(int), NULL));
    OK(try_range(kernel, 1, NULL, &(size_t){ITEMS}, &local));
    read_buffer(buffer, sizeof values, values);
    for (size_t i = 0; i < ITEMS; i++) CHECK_EQ(values[i], local - 1 - i % local + 100 * (i / local));
  }
}

TEST(arguments_are_captured_at_enqueue_and_cloned) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_kernel kernel = build_kernel(adds, buffer);
  cl_event gate = make_user_event();
  SET_ARGUMENT(kernel, 1, int, 1);
  OK(clEnqueueTask(queue, kernel, 1, &gate, NULL));
  SET_ARGUMENT(kernel, 1, int, 10);
  cl_kernel clone = clCloneKernel(kernel, &error);
  SET_ARGUMENT(kernel, 1, int, 100);
  launch(kernel, 1);
  launch(clone, 1);
  OK(clReleaseKernel(kernel));
  OK(clReleaseKernel(clone));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK_EQ(read_int(buffer, 0), 111);
}

// Each phase runs long enough to be tuned for, and then breaks one more of the tuned variant's assumptions.
static void check_results_while_assumptions_change(void) {
  enum { ITEMS = 1 << 16, PHASES = 7, LAUNCHES = 600 };
  static unsigned expected[2][ITEMS], actual[ITEMS];
  cl_mem buffers[] = {make_buffer(sizeof actual, NULL), make_buffer(sizeof actual, NULL)};
  cl_kernel kernel = build_kernel(
      "kernel void k(global uint *a, global uint *b, uint factor, uint term) {\n"
      "  size_t i = get_global_id(0);\n"
      "  a[i] = a[i] * factor + 1; b[i] += term; a[i] ^= b[i];\n"
      "}",
      buffers[0]);
  for (int phase = 0; phase < PHASES; phase++) {
    const unsigned factor = phase >= 1 ? 5 : 3, term = phase >= 2 ? (unsigned)phase : 0;
    const size_t items = phase >= 3 ? ITEMS - 3 : ITEMS, offset = phase >= 4 ? 2 : 0;
    const int second = phase == 5 ? 0 : 1;
    SET_ARGUMENT(kernel, 1, cl_mem, buffers[second]);
    SET_ARGUMENT(kernel, 2, unsigned, factor);
    SET_ARGUMENT(kernel, 3, unsigned, term);
    for (int n = 0; n < LAUNCHES; n++) {
      OK(try_range(kernel, 1, &offset, &items, NULL));
      unsigned *a = expected[0], *b = expected[second];
      for (size_t i = offset; i < offset + items; i++) {
        a[i] = a[i] * factor + 1;
        b[i] += term;
        a[i] ^= b[i];
      }
    }
    read_buffer(buffers[0], sizeof actual, actual);
    CHECK_MESSAGE(memcmp(actual, expected[0], sizeof actual) == 0, "phase %d", phase);
  }
}

TEST(results_hold_while_variants_change) {
  set_up();
  check_results_while_assumptions_change();
}

TEST(results_hold_while_variants_change_without_threads) {
  set_up_with_threads(0);
  check_results_while_assumptions_change();
  CHECK_EQ(count_threads("portablecl"), 0);
}

TEST(a_brief_kernel_that_turns_long_still_finishes) {
  set_up();
  enum { ITEMS = 2048, ROUNDS = 20000 };
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global uint *a, int rounds) {\n"
      "  for (int i = 0; i < rounds; i++) a[get_global_id(0)] = a[get_global_id(0)] * 3 + 1;\n"
      "}",
      buffer);
  SET_ARGUMENT(kernel, 1, int, 0);
  for (int i = 0; i < 100; i++) {
    launch(kernel, ITEMS);
    OK(clFinish(queue));
  }
  SET_ARGUMENT(kernel, 1, int, ROUNDS);
  launch(kernel, ITEMS);
  unsigned expected = 0;
  for (int i = 0; i < ROUNDS; i++) expected = expected * 3 + 1;
  for (size_t i = 0; i < ITEMS; i++) CHECK_EQ((unsigned)read_int(buffer, i), expected);
}

TEST(printed_text_is_out_when_the_command_completes) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), &(int){-1});
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *a) { *a = printf(\"%s %v2hld %.1f\\n\", \"at\", (int2)(1, -2), 0.5f); }", buffer);
  const int capture = memfd_create("stdout", 0);
  CHECK(capture >= 0 && fflush(stdout) == 0 && dup2(capture, STDOUT_FILENO) >= 0);
  launch(kernel, 2);
  CHECK_EQ(read_int(buffer, 0), 0);
  char text[64] = "";
  CHECK(pread(capture, text, sizeof text - 1, 0) > 0);
  CHECK_STRING(text, "at 1,-2 0.5\nat 1,-2 0.5\n");
}

// Without threads the tuned code is compiled between two slices of the launch, which then runs on both.
TEST(a_long_launch_runs_each_work_item_once_while_its_code_changes) {
  set_up_with_threads(0);
  enum { WIDTH = 1008, HEIGHT = 1003, ROUNDS = 3000 };
  static unsigned results[HEIGHT][WIDTH];
  cl_mem buffer = make_buffer(sizeof results, NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global uint *a, int rounds) {\n"
      "  uint at = get_global_id(1) * get_global_size(0) + get_global_id(0), x = at;\n"
      "  for (int i = 0; i < rounds; i++) x = x * 1664525 + 1;\n"
      "  a[at] += x;\n"
      "}",
      buffer);
  SET_ARGUMENT(kernel, 1, int, ROUNDS);
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){WIDTH, HEIGHT}, NULL, 0, NULL, NULL));
  read_buffer(buffer, sizeof results, results);
  unsigned factor = 1, addend = 0;
  for (int i = 0; i < ROUNDS; i++) factor *= 1664525, addend = addend * 1664525 + 1;
  for (unsigned at = 0; at < WIDTH * HEIGHT; at++) CHECK_EQ(results[at / WIDTH][at % WIDTH], at * factor + addend);
}

TEST(ids_are_right_where_lanes_span_small_groups) {
  set_up();
  enum { WIDTH = 840, HEIGHT = 6, OFFSET = 5 };
  static int results[HEIGHT][WIDTH];
  cl_mem buffer = make_buffer(sizeof results, NULL);
  for (size_t size = 1; size <= 4; size++) {
    cl_kernel kernel = build_kernel(
        "kernel void k(global int *a) {\n"
        "  a[get_global_id(1) * get_global_size(0) + get_group_id(0) * get_local_size(0) + get_local_id(0)] =\n"
        "      get_num_groups(0) << 20 | get_group_id(0) << 8 | get_group_id(1) << 4 | get_local_id(1) << 3 | "
        "get_local_id(0);\n"
        "}",
        buffer);
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, (size_t[]){OFFSET, 0}, (size_t[]){WIDTH, HEIGHT}, (size_t[]){size, 2},
                              0, NULL, NULL));
    read_buffer(buffer, sizeof results, results);
    for (size_t y = 0; y < HEIGHT; y++)
      for (size_t x = 0; x < WIDTH; x++)
        CHECK_EQ(results[y][x], (int)(WIDTH / size << 20 | x / size << 8 | y / 2 << 4 | y % 2 << 3 | x % size));
  }
}
