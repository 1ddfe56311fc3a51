// Finding the card, launching on it, tuning and leaving no trace.
#include <stdio.h>
#include <stdlib.h>

#include "tests/cuda/fixture.h"

static cl_int find_gpu(void) { return clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 1, &device, NULL); }

TEST(the_driver_starts_only_when_a_gpu_is_asked_for) {
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
  CHECK_EQ(stand_in.inits, 0);
  OK(find_gpu());
  CHECK_EQ(stand_in.inits, 1);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint), 100);
  CHECK_EQ(stand_in.live_objects, 0);  // not even a context
}

TEST(without_a_card_there_is_only_the_cpu) {
  stand_in.init_result = 100;
  CHECK_EQ(find_gpu(), CL_DEVICE_NOT_FOUND);
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  CHECK_STRING(portablecl_startup_log(), "");
}

TEST(an_old_card_is_not_offered) {
  stand_in.capability_major = 6;
  CHECK_EQ(find_gpu(), CL_DEVICE_NOT_FOUND);
}

TEST(the_hosts_context_stays_current_and_shutdown_frees_all) {
  cu_context own = (cu_context)&own;
  cuCtxPushCurrent_v2(own);
  set_up_card(0);
  cl_mem buffer = make_buffer(4 * sizeof(int), NULL);
  cl_kernel kernel = make_incrementer(buffer);
  for (int i = 0; i < 2 * LAUNCHES_TO_TUNE; i++) launch(kernel, 4);
  CHECK_EQ(read_int(buffer, 3), 2 * LAUNCHES_TO_TUNE);
  OK(clReleaseKernel(kernel));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  OK(portablecl_shutdown());
  CHECK(current_context() == own);
  CHECK_EQ(stand_in.live_objects, 0);
}

static card_launch seen[8];
static int seen_count;

static cu_result note_launch(card_launch *launch) {
  seen[seen_count++ % 8] = *launch;
  return CU_SUCCESS;
}

TEST(a_range_too_tall_for_one_grid_takes_several) {
  set_up_card(0);
  stand_in.run_kernel = note_launch;
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { barrier(0); a[get_group_id(1)] = 1; }",
                                  make_buffer(sizeof(int), NULL));
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){6, 140000}, (size_t[]){2, 2}, 0, NULL, NULL));
  OK(clFinish(queue));
  CHECK_EQ(seen_count, 2);
  CHECK(seen[0].blocks[0] == 3 && seen[0].blocks[1] == 65535 && seen[0].threads[0] == 4);
  CHECK(seen[1].extras.first_block[1] == 65535 && seen[1].blocks[1] == 70000 - 65535);
}

TEST(all_of_local_memory_can_be_used) {
  set_up_card(0);
  stand_in.run_kernel = note_launch;
  cl_kernel kernel =
      build_kernel("kernel void k(global int *a, local int *b) { b[*a] = 1; a[1] = work_group_reduce_add(b[a[2]]); }",
                   make_buffer(3 * sizeof(int), NULL));
  const cl_ulong size = QUERY(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong);
  OK(clSetKernelArg(kernel, 1, size, NULL));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1024}, &(size_t){1024}, 0, NULL, NULL));
  OK(clFinish(queue));
  CHECK(seen_count == 1 && seen[0].shared_size > size);
}

static bool is_favourite(const card_launch *launch) { return strstr(launch->ptx, ".v2.") && launch->threads[0] == 128; }

static cu_result favour_one_form(card_launch *launch) {
  if (is_favourite(launch)) launch->duration_ns /= 2;
  return note_launch(launch);
}

static const card_launch *launch_and_wait(cl_kernel kernel, int count) {
  stand_in.run_kernel = favour_one_form;
  for (int i = 0; i < count; i++) {
    launch(kernel, 1 << 20);
    OK(clFinish(queue));
  }
  return &seen[(seen_count - 1) % 8];
}

static cl_kernel make_filler(int value) {
  cl_kernel kernel = build_kernel("kernel void k(global int *a, int b) { a[get_global_id(0)] = b; }",
                                  clCreateBuffer(context, 0, sizeof(int) << 20, NULL, NULL));
  SET_ARGUMENT(kernel, 1, int, value);
  return kernel;
}

TEST(the_fastest_form_and_shape_stay_until_an_argument_changes) {
  set_up_card(0);
  cl_kernel kernel = make_filler(12345);
  CHECK(!strstr(launch_and_wait(kernel, LAUNCHES_TO_TUNE - 1)->ptx, "12345"));
  CHECK_EQ(stand_in.compiles, 1);
  CHECK_CONTAINS(launch_and_wait(kernel, ENOUGH_TO_SETTLE)->ptx, "12345");
  for (int i = 0; i < 8; i++) CHECK(is_favourite(&seen[i]));
  SET_ARGUMENT(kernel, 1, int, 6);
  CHECK(!strstr(launch_and_wait(kernel, 1)->ptx, "12345"));
  CHECK(is_favourite(launch_and_wait(kernel, ENOUGH_TO_SETTLE)));
}

TEST(the_cache_keeps_the_winner) {
  char folder[4096];
  snprintf(folder, sizeof folder, "%s/cacheXXXXXX", getenv("TEST_TMPDIR") ? getenv("TEST_TMPDIR") : "/tmp");
  OK(portablecl_set_cache_dir(mkdtemp(folder)));
  set_up_card(0);
  launch_and_wait(make_filler(1), ENOUGH_TO_SETTLE);
  const int compiles = stand_in.compiles;
  CHECK(is_favourite(launch_and_wait(make_filler(1), 1)));
  CHECK_EQ(stand_in.compiles, compiles);
}

TEST(a_binary_carries_the_cards_code) {
  set_up_card(0);
  cl_program program = make_program("kernel void k(global int *a) { a[get_global_id(0)]++; }");
  OK(clBuildProgram(program, 1, &device, "", NULL, NULL));
  size_t sizes[2];
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
  unsigned char *binaries[2] = {malloc(sizes[0]), NULL};
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, (void *)binaries, NULL));
  CHECK_EQ(stand_in.compiles, 1);
  program = clCreateProgramWithBinary(context, 1, &device, sizes, (const unsigned char **)binaries, NULL, &error);
  OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  launch(kernel_of(program, make_buffer(sizeof(int), NULL)), 1);
  OK(clFinish(queue));
  CHECK(stand_in.compiles == 1 && stand_in.launches == 1);
  free(binaries[0]);
}
