// What only a real card can show, and the OpenCL-CTS does not.
#include <CL/cl_half.h>
#include <dlfcn.h>
#include <math.h>
#include <portablecl.h>
#include <stdlib.h>

#include "tests/api/fixture.h"

static void set_up_card(void) {
  OK(portablecl_set_devices("cuda,cpu"));
  set_up_context(CL_DEVICE_TYPE_ALL, 4);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_TYPE, cl_device_type), CL_DEVICE_TYPE_GPU);
}

TEST(a_fault_fails_its_event_and_the_cpu_carries_on) {
  set_up_card();
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { *a = 7; }", NULL);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
  cl_event event;
  OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
  OK(clFinish(queue));
  CHECK_EQ(status_of(event), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "illegal memory access");
  queue = make_cpu_queue();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  launch(kernel, 1);
  CHECK_EQ(read_int(buffer, 0), 7);
}

TEST(the_card_and_the_cpu_take_turns_on_sub_buffers) {
  set_up_card();
  enum { HALF = 1 << 18, ROUNDS = 40 };
  cl_command_queue queues[] = {queue, make_cpu_queue()};
  cl_mem whole = make_buffer(2 * sizeof(int) * HALF, NULL);
  cl_kernel kernel = build_kernel("kernel void k(global uint *a) { a[get_global_id(0)] += get_global_id(0); }", NULL);
  for (int round = 0; round < ROUNDS; round++) {
    for (int q = 0; q < 2; q++) {
      const cl_buffer_region region = {(size_t)((round + q) % 2) * HALF * sizeof(int), HALF * sizeof(int)};
      SET_ARGUMENT(kernel, 0, cl_mem, clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL));
      OK(clEnqueueNDRangeKernel(queues[q], kernel, 1, NULL, &(size_t){HALF}, NULL, 0, NULL, NULL));
    }
    for (int q = 0; q < 2; q++) OK(clFinish(queues[q]));
  }
  const int *values =
      clEnqueueMapBuffer(queue, whole, CL_TRUE, CL_MAP_READ, 0, 2 * sizeof(int) * HALF, 0, NULL, NULL, NULL);
  for (int i = 0; i < 2 * HALF; i++) CHECK_EQ(values[i], ROUNDS * (i % HALF));
}

TEST(every_work_item_of_a_range_past_the_grids_limits_runs_once) {
  set_up_card();
  static const char *const sources[] = {
      "kernel void k(global ulong *sum) { if (get_global_linear_id() % 1001 == 0) atom_add(sum, "
      "get_global_linear_id()); }",
      "kernel void k(global ulong *sum) { barrier(0);"
      "  if (get_global_linear_id() % 1001 == 0) atom_add(sum, get_global_linear_id()); }"};
  const size_t ranges[][3] = {{1, 20000003, 1}, {3, 1, 5000001}, {((size_t)1 << 32) + 5, 1, 1}};
  for (int s = 0; s < 2; s++) {
    for (int r = 0; r < 3; r++) {
      cl_mem buffer = make_buffer(sizeof(cl_ulong), NULL);
      const size_t local[] = {r == 2 ? 512 : 2, 2, 1};
      OK(clEnqueueNDRangeKernel(queue, build_kernel(sources[s], buffer), 3, NULL, ranges[r], local, 0, NULL, NULL));
      cl_ulong sum;
      read_buffer(buffer, sizeof sum, &sum);
      const cl_ulong last = (ranges[r][0] * ranges[r][1] * ranges[r][2] - 1) / 1001;
      CHECK_EQ(sum, 1001 * (last * (last + 1) / 2));
    }
  }
}

TEST(the_hosts_context_stays_current) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW), *own = NULL, *current = NULL;
  CHECK(driver);
  CHECK_EQ(((int (*)(unsigned))dlsym(driver, "cuInit"))(0), 0);
  CHECK_EQ(((int (*)(void **, unsigned, int))dlsym(driver, "cuCtxCreate_v2"))(&own, 0, 0), 0);
  set_up_card();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  launch(build_kernel("kernel void k(global int *a) { *a = 7; }", buffer), 1);
  CHECK_EQ(read_int(buffer, 0), 7);
  CHECK_EQ(((int (*)(void **))dlsym(driver, "cuCtxGetCurrent"))(&current), 0);
  CHECK(current == own);
}

TEST(the_process_may_exit_while_a_kernel_is_tuned) {
  set_up_card();
  cl_mem buffer = make_buffer(sizeof(float) << 20, NULL);
  cl_kernel kernel =
      build_kernel("kernel void k(global float *a) { a[get_global_id(0)] = sin(a[get_global_id(0)]); }", buffer);
  for (int i = 0; i < 3000; i++) launch(kernel, 1 << 20);
  CHECK_EQ(read_int(buffer, 0), 0);
  exit(EXIT_SUCCESS);
}

TEST(atomic_sums_keep_denormals_and_the_sign_of_zero) {
  set_up_card();
  float values[] = {0x1p-140f, 0x1p-140f, 0x1p-140f, 0, -0.0f, 0, -0.0f, -0.0f, 0x1p-140f, 2};
  const float sums[] = {0x1p-139f, 0x1p-140f, 0, -0.0f, 2};
  cl_mem buffer = make_buffer(sizeof values, values);
  launch(build_kernel("kernel void k(global float *a) {"
                      "  a += 2 * get_global_id(0); atomic_fetch_add((global atomic_float *)a, a[1]); }",
                      buffer),
         5);
  read_buffer(buffer, sizeof values, values);
  for (size_t i = 0; i < 5; i++) CHECK(values[2 * i] == sums[i] && !signbit(values[2 * i]) == !signbit(sums[i]));
}

TEST(atomic_sums_of_halves_are_right_but_for_the_bits_of_a_nan) {
  set_up_card();
  static const cl_half addends[] = {0, 0x8000, 1, 0x83FF, 0x0400, 0x3C00, 0xBC00, 0x7BFF, 0x7C00, 0xFC00, 0x7E00};
  enum { HALVES = 1 << 16 };
  static cl_half values[HALVES][3];
  cl_kernel kernel = build_kernel(
      "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
      "kernel void k(global half *a) {"
      "  local atomic_half sums[1024];"
      "  local atomic_half *sum = sums + get_local_id(0);"
      "  a += 3 * get_global_id(0);"
      "  atomic_store(sum, a[0]); atomic_fetch_add(sum, a[2]); a[1] = atomic_load(sum);"
      "  atomic_fetch_add((global atomic_half *)a, a[2]); }",
      NULL);
  for (size_t n = 0; n < sizeof addends / sizeof *addends; n++) {
    for (int i = 0; i < HALVES; i++) values[i][0] = (cl_half)i, values[i][2] = addends[n];
    cl_mem buffer = make_buffer(sizeof values, values);
    SET_ARGUMENT(kernel, 0, cl_mem, buffer);
    launch(kernel, HALVES);
    read_buffer(buffer, sizeof values, values);
    for (int i = 0; i < HALVES; i++) {
      const float sum = cl_half_to_float((cl_half)i) + cl_half_to_float(addends[n]);
      for (int space = 0; space < 2; space++) {
        if (isnan(sum))
          CHECK(isnan(cl_half_to_float(values[i][space])));
        else
          CHECK_EQ(values[i][space], cl_half_from_float(sum, CL_HALF_RTE));
      }
    }
  }
}
