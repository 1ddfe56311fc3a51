// The path that launch overhead depends on. The linker sends the library's allocations through here.
#include <stddef.h>

#include "tests/api/fixture.h"

static _Thread_local long allocations;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size), *__real_realloc(void *memory, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
  allocations++;
  return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
  allocations++;
  return __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

// Being preempted can send any one launch to the pool, so this looks for a streak.
TEST(brief_launches_finish_in_their_call_without_allocating) {
  set_up();
  enum { STREAK = 200, MAX_LAUNCHES = 1000000 };
  cl_mem buffer = make_buffer(64 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { a[get_global_id(0)]++; }", buffer);
  CHECK(allocations > 0);
  int launches = 0;
  for (int streak = 0; streak < STREAK; launches++) {
    CHECK(launches < MAX_LAUNCHES);
    const long before = allocations;
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){64}, NULL, 0, NULL, &event));
    streak = status_of(event) == CL_COMPLETE && allocations == before ? streak + 1 : 0;
    OK(clReleaseEvent(event));
    OK(clFinish(queue));
  }
  CHECK_EQ(read_int(buffer, 63), launches);
}
