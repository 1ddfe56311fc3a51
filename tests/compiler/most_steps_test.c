// Only code whose work has a bound may run without a look at the clock.
#include "tests/compiler/trial.h"

static uint32_t most_steps_of(const char *source) {
  pcl_module module;
  runnable code;
  CHECK(build_module(source, NULL, &module) && make_runnable(&module, PCL_CPU_NATIVE, &(pcl_variant){0}, &code));
  return code.code.most_steps;
}

TEST(straight_code_has_a_bound_on_its_steps) {
  const uint32_t few = most_steps_of(SOURCE(kernel void k(global int *a) { a[get_global_id(0)]++; }));
  const uint32_t more = most_steps_of(SOURCE(kernel void k(global float *a) {
    if (a[0] > 0) a[get_global_id(0)] = exp(a[1]);
  }));
  CHECK(few > 0 && more > few);
}

TEST(loops_and_calls_leave_the_steps_open) {
  CHECK_EQ(most_steps_of(SOURCE(kernel void k(global int *a) {
             while (a[get_global_id(0)] > 1) a[get_global_id(0)] /= a[0];
           })),
           0);
  CHECK_EQ(most_steps_of(SOURCE(kernel void k(global int *a) { printf("%d", *a); })), 0);
}
