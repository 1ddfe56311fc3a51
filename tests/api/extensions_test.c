// The extensions that only add queries.
#include <CL/cl_ext.h>

#include "tests/api/fixture.h"

typedef struct uuid {
  cl_uchar bytes[CL_UUID_SIZE_KHR];
} uuid;

TEST(a_device_and_its_driver_have_uuids) {
  set_up();
  const uuid own = QUERY(clGetDeviceInfo, device, CL_DEVICE_UUID_KHR, uuid);
  const uuid driver = QUERY(clGetDeviceInfo, device, CL_DRIVER_UUID_KHR, uuid);
  CHECK(memcmp(&own, &(uuid){0}, sizeof own) != 0 && memcmp(&own, &driver, sizeof own) != 0);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_LUID_VALID_KHR, cl_bool), CL_FALSE);
}

static size_t suggestion_for(cl_kernel kernel, size_t items) {
  size_t size = 0;
  OK(clGetKernelSuggestedLocalWorkSizeKHR(queue, kernel, 1, NULL, &items, &size));
  return size;
}

TEST(the_suggested_local_size_is_the_one_that_a_launch_gets) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_kernel observer = build_kernel("kernel void k(global int *a) { *a = get_local_size(0); }", buffer);
  cl_kernel unaware = build_kernel("kernel void k(global int *a) {}", buffer);
  static const size_t ranges[] = {1, 97, 1000, 1 << 20};
  for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
    launch(observer, ranges[i]);
    CHECK_EQ(suggestion_for(observer, ranges[i]), read_int(buffer, 0));
    OK(clEnqueueNDRangeKernel(queue, unaware, 1, NULL, &ranges[i], &(size_t){suggestion_for(unaware, ranges[i])}, 0,
                              NULL, NULL));
  }
  CHECK_EQ(suggestion_for(build_kernel("__attribute__((reqd_work_group_size(5, 1, 1))) kernel void k() {}", NULL), 20),
           5);
  size_t size;
  CHECK_EQ(clGetKernelSuggestedLocalWorkSizeKHR(queue, observer, 1, NULL, NULL, &size), CL_INVALID_GLOBAL_WORK_SIZE);
  CHECK_EQ(clGetKernelSuggestedLocalWorkSizeKHR(queue, observer, 4, NULL, ranges, &size), CL_INVALID_WORK_DIMENSION);
}
