#include <portablecl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

#include "src/base/large_stack.h"
#include "tests/platforms/device.h"

static void CL_CALLBACK note_completion(cl_event event, cl_int status, void *flag) {
  (void)event;
  atomic_store((atomic_int *)flag, status == CL_COMPLETE ? 1 : -1);
}

// This thread does not wait inside the library, so only a worker can finish the launch.
static void check_launch_on_workers(void) {
  enum { COUNT = 1 << 20 };  // large enough to be mapped
  const test_device *on = the_device();
  cl_mem buffer = clCreateBuffer(on->context, 0, COUNT * sizeof(float), NULL, NULL);
  OK(clEnqueueFillBuffer(on->queue, buffer, &(float){2}, sizeof(float), 0, COUNT * sizeof(float), 0, NULL, NULL));
  cl_event gate = clCreateUserEvent(on->context, NULL), done;
  atomic_int flag = 0;
  enqueue("saxpy", COUNT, buffer, buffer, gate, &done);
  OK(clSetEventCallback(done, CL_COMPLETE, note_completion, &flag));
  OK(clFlush(on->queue));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  while (!atomic_load(&flag)) continue;
  CHECK_EQ(flag, 1);
  static float results[COUNT];
  OK(clEnqueueReadBuffer(on->queue, buffer, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL));
  for (int i = 0; i < COUNT; i++) CHECK(results[i] == 8);
  OK(clReleaseEvent(gate));
  OK(clReleaseEvent(done));
  OK(clReleaseMemObject(buffer));
}

TEST(workers_start_sleep_stop_and_start_again) {
  check_launch_on_workers();
  check_launch_on_workers();
  close_device();
  OK(portablecl_shutdown());
  OK(portablecl_set_threads(5));
  check_launch_on_workers();
}

TEST(the_machine_is_described) {
  cl_uint bits, units;
  cl_ulong memory, cache;
  cl_device_id device = the_device()->device;
  OK(clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof bits, &bits, NULL));
  OK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  OK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL));
  OK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof cache, &cache, NULL));
  CHECK_EQ(bits, 8 * sizeof(void *));
  CHECK(units > 0 && memory >= 128 << 20 && memory <= PTRDIFF_MAX && cache >= 32 << 10);
}

TEST(an_image_of_four_gibibytes_is_whole_or_refused) {
  const cl_image_desc shape = {
      .image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = 1024, .image_height = 1024, .image_depth = 257};
  cl_int status;
  cl_mem image = clCreateImage(the_device()->context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, &shape, NULL, &status);
  if (!image) {
    CHECK(status == CL_INVALID_IMAGE_SIZE || status == CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return;
  }
  size_t size;
  OK(clGetMemObjectInfo(image, CL_MEM_SIZE, sizeof size, &size, NULL));
  CHECK_EQ(size, 257LL << 24);
  OK(clReleaseMemObject(image));
}

static _Alignas(16) char other_stack[128 << 10];

// Its frame is large enough to be probed.
static void format_elsewhere(void *text, char *top) {
  char frame[20000];
  CHECK(top == other_stack + sizeof other_stack && (uintptr_t)frame - (uintptr_t)other_stack < sizeof other_stack);
  snprintf(frame, sizeof frame, "%.1f", 2.5);
  memcpy(text, frame, sizeof "2.5");
}

// Which kernels need it depends on register allocation, so the library's own source is linked in.
TEST(a_function_runs_on_another_stack) {
  char text[8];
  pcl_call_on_stack(other_stack, sizeof other_stack, format_elsewhere, text);
  CHECK_STRING(text, "2.5");
}
