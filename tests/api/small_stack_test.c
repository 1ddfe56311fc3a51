// Threads and fibers with 64 KiB of stack.
#include <portablecl.h>
#include <pthread.h>
#include <stdlib.h>

#include "src/base/text.h"
#include "tests/api/fixture.h"

enum { ITEMS = 64, VALUES = 2560 };

static void run_on_small_stack(void *(*run)(void *unused)) {
  pthread_attr_t small;
  pthread_t thread;
  CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 64 << 10) == 0);
  CHECK(pthread_attr_setguardsize(&small, 16 << 20) == 0);  // which no frame can step over
  CHECK(pthread_create(&thread, &small, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

// Every value is live at once, so the registers spill more than the stack holds.
static void *run_kernel_that_spills(void *unused) {
  pcl_text source = {0};
  pcl_text_format(&source, "kernel void k(global ulong *a) { ulong x = a[get_global_id(0)] + 3, sum = 0;\n");
  for (int i = 0; i < VALUES; i++) pcl_text_format(&source, "ulong v%d = x ^= x << %d;\n", i, 1 + i % 2 * 6);
  for (int i = VALUES; i-- > 0;) pcl_text_format(&source, "sum = (sum << 1) + (v%d ^ sum);\n", i);
  pcl_text_format(&source, "a[get_global_id(0)] = sum; }");

  static cl_ulong values[VALUES], results[ITEMS];
  cl_ulong x = 3, sum = 0;
  for (int i = 0; i < VALUES; i++) values[i] = x ^= x << (1 + i % 2 * 6);
  for (int i = VALUES; i-- > 0;) sum = (sum << 1) + (values[i] ^ sum);

  set_up_with_threads(0);
  cl_mem buffer = make_buffer(sizeof results, NULL);
  launch(build_kernel(source.data, buffer), ITEMS);
  read_buffer(buffer, sizeof results, results);
  for (int i = 0; i < ITEMS; i++) CHECK_EQ(results[i], sum);
  return unused;
}

SLOW_TEST(a_kernel_that_spills_much_runs_from_a_small_stack) { run_on_small_stack(run_kernel_that_spills); }

static void *use_cache_and_private_memory(void *unused) {
  OK(portablecl_set_cache_dir(getenv("TEST_TMPDIR")));
  set_up_with_threads(0);
  for (int round = 0; round < 2; round++) {
    cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
    launch(build_kernel("kernel void k(global int *a) {\n"
                        "  int big[200000], id = get_global_id(0);\n"
                        "  for (int i = 0; i < 200000; i++) big[i] = i + id;\n"
                        "  a[id] = big[a[id] + 199999];\n"
                        "}",
                        buffer),
           ITEMS);
    CHECK_EQ(read_int(buffer, ITEMS - 1), 199999 + ITEMS - 1);
  }
  return unused;
}

TEST(the_cache_and_large_private_arrays_work_from_a_small_stack) { run_on_small_stack(use_cache_and_private_memory); }
