// Kernels whose behaviour OpenCL C leaves undefined. Whatever they compute, they end and the process goes on.
#include <limits.h>
#include <stdio.h>

#include "tests/api/jobs.h"

enum { GROUP = 64, ITEMS = 64 * GROUP };

// The kernel must count its launches in a[id] before it misbehaves. It runs until it has tuned code too.
static void check_survives(const char *body) {
  char source[1024];
  snprintf(source, sizeof source,
           "kernel void k(global int *a, int zero, int least) {\n"
           "  local int shared[%d];\n"
           "  const int id = get_global_id(0), lid = get_local_id(0);\n"
           "  global int *out = a + %d + id;\n"
           "  a[id]++;\n"
           "  %s\n"
           "}",
           GROUP, ITEMS, body);
  static const char *const options[] = {"-cl-std=CL3.0", "-cl-std=CL3.0 -cl-opt-disable"};
  for (int i = 0; i < 2; i++) {
    cl_mem buffer = make_buffer(2 * ITEMS * sizeof(int), NULL);
    cl_kernel kernel = kernel_of(build_program(source, options[i]), buffer);
    SET_ARGUMENT(kernel, 1, int, 0);
    SET_ARGUMENT(kernel, 2, int, INT_MIN);
    int launches = 0;
    for (const int goal = background_jobs + (i == 0); background_jobs < goal || launches < 3; launches++) {
      OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){GROUP}, 0, NULL, NULL));
      run_waiting_jobs();
    }
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){GROUP}, 0, NULL, NULL));
    OK(clFinish(queue));
    CHECK_MESSAGE(read_int(buffer, 0) == launches + 1, "with %s", body);
  }
}

static void set_up_to_see_tuning(void) {
  start_job_system(0);
  set_up_with_threads(1);
}

TEST(integer_division_does_not_trap) {
  set_up_to_see_tuning();
  check_survives("*out = id / zero + least % (zero - 1) + least / (lid - 1) + (uint)id % (uint)(lid & 1);");
  check_survives("*out = id / 0 + INT_MIN / -1 + (LONG_MIN + zero) / (zero - 1L) + ((char4)id % (char4)zero).w;");
}

TEST(barriers_that_some_work_items_miss_neither_hang_nor_crash) {
  set_up_to_see_tuning();
  check_survives("if (lid & 1) return; shared[lid] = id; barrier(CLK_LOCAL_MEM_FENCE); *out = shared[lid ^ 2];");
  check_survives(
      "if (lid < 5) { barrier(CLK_LOCAL_MEM_FENCE); *out = 1; } else { *out = 2; barrier(CLK_GLOBAL_MEM_FENCE); }");
  check_survives("for (int i = 0; i < lid; i++) { shared[i] = id; barrier(CLK_LOCAL_MEM_FENCE); } *out = shared[0];");
  check_survives("if (lid % 3 == 0) *out = work_group_reduce_add(id) + sub_group_reduce_add(id);");
}

TEST(traps_end_only_the_work_item) {
  set_up_to_see_tuning();
  check_survives("if (lid == 3) __builtin_trap(); if (lid > 8 + zero) __builtin_unreachable(); *out = id;");
}
