// The device vc4-sim, as a program sees it.
#include <portablecl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/api/gpu_fixture.h"

static const char iota[] = "kernel void k(global int *a, int step) { a[get_global_id(0)] = get_global_id(0) * step; }";

static void check_iota(cl_kernel kernel, size_t items, int step) {
  cl_mem buffer = make_buffer((items + 1) * sizeof(int), NULL);
  SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  SET_ARGUMENT(kernel, 1, int, step);
  launch(kernel, items);
  int *results = malloc((items + 1) * sizeof(int));
  read_buffer(buffer, (items + 1) * sizeof(int), results);
  for (size_t i = 0; i <= items; i++) CHECK_EQ(results[i], i < items ? (int)i * step : 0);
  free(results);
  OK(clReleaseMemObject(buffer));
}

TEST(videocore_is_offered_only_when_named) {
  cl_uint count;
  CHECK_EQ(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 0, NULL, &count), CL_DEVICE_NOT_FOUND);
  CHECK_STRING(portablecl_startup_log(), "");
}

TEST(videocore_describes_itself) {
  set_up_devices("vc4-sim");
  char text[512];
  OK(clGetDeviceInfo(device, CL_DEVICE_PROFILE, sizeof text, text, NULL));
  CHECK_STRING(text, "EMBEDDED_PROFILE");
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL));
  CHECK(strstr(text, "cles_khr_int64") && !strstr(text, "cl_khr_fp"));
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_TYPE, cl_device_type), CL_DEVICE_TYPE_GPU);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS, cl_uint), 32);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config), CL_FP_ROUND_TO_ZERO);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t), 256);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield), CL_EXEC_KERNEL);
  const cl_device_info zeros[] = {CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_MAX_NUM_SUB_GROUPS, CL_DEVICE_HOST_UNIFIED_MEMORY,
                                  CL_DEVICE_PARTITION_MAX_SUB_DEVICES, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE};
  for (size_t i = 0; i < sizeof zeros / sizeof *zeros; i++)
    CHECK_EQ(QUERY(clGetDeviceInfo, device, zeros[i], cl_uint), 0);
}

static void CL_CALLBACK do_nothing(void *arguments) { (void)arguments; }

TEST(videocore_refuses_images_svm_native_kernels_and_sub_devices) {
  set_up_devices("vc4-sim");
  REFUSED(clCreateImage2D(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, 4, 4, 0, NULL, &error),
          CL_INVALID_OPERATION);
  REFUSED(clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &error), CL_INVALID_OPERATION);
  cl_uint count;
  OK(clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, NULL, &count));
  CHECK_EQ(count, 0);
  CHECK(!clSVMAlloc(context, 0, 64, 0));
  CHECK_EQ(clEnqueueSVMUnmap(queue, &count, 0, NULL, NULL), CL_INVALID_OPERATION);
  CHECK_EQ(clEnqueueNativeKernel(queue, do_nothing, NULL, 0, 0, NULL, NULL, 0, NULL, NULL), CL_INVALID_OPERATION);
  const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY, 6, 0};
  CHECK_EQ(clCreateSubDevices(device, halves, 0, NULL, &count), CL_INVALID_VALUE);
}

TEST(videocore_takes_no_svm_pointer_that_the_cpu_would) {
  set_up_devices("vc4-sim,cpu");
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { *a = 3; }", NULL);
  int *shared = clSVMAlloc(context, 0, sizeof(int), 0);
  OK(clSetKernelArgSVMPointer(kernel, 0, shared));
  CHECK_EQ(clEnqueueTask(queue, kernel, 0, NULL, NULL), CL_INVALID_OPERATION);
  OK(clEnqueueTask(cpu_queue, kernel, 0, NULL, NULL));
  OK(clFinish(cpu_queue));
  CHECK_EQ(*shared, 3);
}

TEST(videocore_fails_to_build_what_the_cpu_beside_it_still_runs) {
  set_up_devices("vc4-sim,cpu");
  cl_program program = make_program("kernel void k(global double *a) { *a = 1; }");
  CHECK_EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(program), "cl_khr_fp64");
  cl_kernel kernel = kernel_of(program, make_buffer(8, NULL));
  CHECK_EQ(clEnqueueTask(queue, kernel, 0, NULL, NULL), CL_INVALID_PROGRAM_EXECUTABLE);
  OK(clEnqueueTask(cpu_queue, kernel, 0, NULL, NULL));
  OK(clFinish(cpu_queue));
}

TEST(videocore_does_not_promise_correctly_rounded_division) {
  set_up_devices("vc4-sim");
  cl_program program = make_program(iota);
  const char *options = "-DA=1 -cl-fp32-correctly-rounded-divide-sqrt";
  CHECK_EQ(clBuildProgram(program, 0, NULL, options, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(program), "does not support -cl-fp32");
}

TEST(videocore_and_cpu_cannot_share_a_kernel_whose_arguments_differ) {
  set_up_devices("vc4-sim,cpu");
  cl_program program = build_program("typedef struct { char a[sizeof(size_t)]; } s; kernel void k(s value) {}", NULL);
  REFUSED(clCreateKernel(program, "k", &error), CL_INVALID_KERNEL_DEFINITION);
}

TEST(videocore_stays_right_as_sizes_and_arguments_change) {
  set_up_devices("vc4-sim");
  cl_kernel kernel = build_kernel(iota, NULL);
  const size_t sizes[] = {4096, 4096, 1, 15, 16, 193, 100003, 4096};
  for (int i = 0; i < 8; i++) check_iota(kernel, sizes[i], i / 2 + 1);
}

TEST(videocore_covers_each_work_item_of_any_range_once) {
  set_up_devices("vc4-sim");
  cl_program program = build_program(
      "#define AT a[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + "
      "get_global_id(0)]\n"
      "kernel void k(global int *a) { AT += 1; }\n"
      "kernel void grouped(global int *a) { AT += get_local_id(0) < get_local_size(0); }",
      NULL);
  const size_t ranges[][3] = {{1, 1, 1}, {17, 33, 1}, {3, 500, 2}, {640, 5, 3}, {1, 1, 700}};
  for (int i = 0; i < 10; i++) {
    const size_t *range = ranges[i / 2], items = range[0] * range[1] * range[2];
    cl_mem buffer = make_buffer(items * sizeof(int), NULL);
    cl_kernel kernel = clCreateKernel(program, i % 2 ? "grouped" : "k", &error);
    SET_ARGUMENT(kernel, 0, cl_mem, buffer);
    OK(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, range, NULL, 0, NULL, NULL));
    static int results[640 * 5 * 3];
    read_buffer(buffer, items * sizeof(int), results);
    for (size_t item = 0; item < items; item++) CHECK_EQ(results[item], 1);
  }
}

TEST(videocore_has_constants_that_hold_addresses) {
  set_up_devices("vc4-sim");
  cl_mem buffer = make_buffer(2 * sizeof(int), NULL);
  launch(build_kernel("constant char *constant names[] = {\"ab\", \"cd\"};"
                      "kernel void k(global int *a) { a[get_global_id(0)] = names[get_global_id(0)][1]; }",
                      buffer),
         2);
  CHECK(read_int(buffer, 0) == 'b' && read_int(buffer, 1) == 'd');
}

TEST(videocore_takes_ids_past_31_bits) {
  set_up_devices("vc4-sim");
  cl_mem buffer = make_buffer(32 * sizeof(int), NULL);
  cl_kernel kernel =
      build_kernel("kernel void k(global uint *a) { a[get_global_id(0) % 32] = get_global_id(0) / 2; }", buffer);
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, &(size_t){0xf0000000}, &(size_t){32}, NULL, 0, NULL, NULL));
  CHECK_EQ(read_int(buffer, 31), 0x7800000f);
}

TEST(videocore_confines_a_kernel_to_its_buffers) {
  set_up_devices("vc4-sim");
  cl_mem whole = make_buffer(1024, NULL);
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){256, 128}, &error);
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *a, global int *none) { int i = get_global_id(0); a[i - 64] = 1; none[i] = 2; }", part);
  SET_ARGUMENT(kernel, 1, cl_mem, NULL);
  cl_event event;
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){512}, NULL, 0, NULL, &event));
  int results[256];
  read_buffer(whole, sizeof results, results);
  CHECK_MESSAGE(status_of(event) == CL_COMPLETE, "%s", cause);
  for (int i = 0; i < 256; i++) CHECK(results[i] == 0 || (i >= 64 && i < 96));
}

static cl_ulong simulated_ns(cl_kernel kernel, size_t items) {
  cl_event event;
  OK(clEnqueueNDRangeKernel(make_queue(CL_QUEUE_PROFILING_ENABLE), kernel, 1, NULL, &items, NULL, 0, NULL, &event));
  OK(clWaitForEvents(1, &event));
  return QUERY(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, cl_ulong) -
         QUERY(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, cl_ulong);
}

TEST(videocore_profiles_in_simulated_time) {
  set_up_devices("vc4-sim");
  cl_kernel kernel = build_kernel(iota, make_buffer(1 << 18, NULL));
  SET_ARGUMENT(kernel, 1, int, 1);
  const cl_ulong small = simulated_ns(kernel, 1 << 12);
  CHECK_EQ(simulated_ns(kernel, 1 << 12), small);
  CHECK(simulated_ns(kernel, 1 << 16) > 4 * small);
}

SLOW_TEST(videocore_ends_an_endless_kernel_and_runs_the_next) {
  set_up_devices("vc4-sim");
  cl_kernel kernel = build_kernel("kernel void k(volatile global int *a) { while (!*a); }", make_buffer(4, NULL));
  cl_event event;
  OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
  OK(clFinish(queue));
  CHECK_EQ(status_of(event), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "kernel k could not run: its work-groups did not end within 800 ms");
  check_iota(build_kernel(iota, NULL), 100, 2);
}

TEST(videocore_prints_before_the_command_completes) {
  set_up_devices("vc4-sim");
  cl_kernel kernel =
      build_kernel("kernel void k(void) { if (get_global_id(0) == 77) printf(\"item %d\\n\", 77); }", NULL);
  const int file = memfd_create("printed", 0);
  const int saved = dup(STDOUT_FILENO);
  CHECK(file >= 0 && saved >= 0 && dup2(file, STDOUT_FILENO) >= 0);
  launch(kernel, 100);
  launch(kernel, 100);
  clFinish(queue);
  char text[64] = {0};
  const ssize_t size = pread(file, text, sizeof text - 1, 0);
  CHECK(dup2(saved, STDOUT_FILENO) >= 0 && size >= 0);
  CHECK_STRING(text, "item 77\nitem 77\n");
}

TEST(videocore_goes_on_in_a_child_of_fork) {
  set_up_devices("vc4-sim");
  cl_kernel kernel = build_kernel(iota, NULL);
  check_iota(kernel, 100, 1);
  const pid_t child = fork();
  check_iota(kernel, 200, 2);
  if (child == 0) _exit(EXIT_SUCCESS);
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}
