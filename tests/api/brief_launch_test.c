// The path that launch overhead depends on.
#include "tests/api/fixture.h"
#include "tests/api/resources.h"

// Being preempted can send any one launch to the pool, so this looks for a streak.
TEST(brief_launches_finish_in_their_call_without_allocating) {
  set_up();
  enum { STREAK = 200, MAX_LAUNCHES = 1000000 };
  cl_mem buffer = make_buffer(64 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { a[get_global_id(0)]++; }", buffer);
  CHECK(requests_of_this_thread > 0);
  int launches = 0;
  for (int streak = 0; streak < STREAK; launches++) {
    CHECK(launches < MAX_LAUNCHES);
    const long before = requests_of_this_thread;
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){64}, NULL, 0, NULL, &event));
    streak = status_of(event) == CL_COMPLETE && requests_of_this_thread == before ? streak + 1 : 0;
    OK(clReleaseEvent(event));
    OK(clFinish(queue));
  }
  CHECK_EQ(read_int(buffer, 63), launches);
}
