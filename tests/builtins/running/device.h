// Runs kernels through the public API. Each test is a process with one context.
#ifndef PCL_TESTS_BUILTINS_RUNNING_DEVICE_H_
#define PCL_TESTS_BUILTINS_RUNNING_DEVICE_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stdlib.h>

#include "tests/support/test.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Defines two tests: one for this CPU, and one for the oldest, which has neither FMA nor rounding instructions.
#define TEST_AT_BOTH_LEVELS(name)                      \
  static void name(void);                              \
  TEST(name##_on_this_cpu) { name(); }                 \
  TEST(name##_on_x86_64) {                             \
    CHECK(setenv("PORTABLECL_CPU", "x86-64", 1) == 0); \
    name();                                            \
  }                                                    \
  static void name(void)

// Defines a test whose device is the simulated VideoCore IV.
#define TEST_ON_SIMULATOR(name)  \
  static void name##_body(void); \
  TEST(name##_on_vc4_sim) {      \
    use_simulator();             \
    name##_body();               \
  }                              \
  static void name##_body(void)

void use_simulator(void);
bool is_on_simulator(void);

cl_device_id test_device(void);
cl_context test_context(void);
cl_command_queue test_queue(void);

// The text lives until the test ends.
const char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Builds the kernel named `k`, with `half` enabled.
cl_kernel build_kernel(const char *source, const char *options);

// Passes `data` as a buffer, which run_kernel copies back.
void set_buffer(cl_kernel kernel, cl_uint index, void *data, size_t size);

// A size of zero ends the dimensions. `local_size` may be NULL.
void run_kernel(cl_kernel kernel, const size_t global_size[3], const size_t *local_size);

#endif  // PCL_TESTS_BUILTINS_RUNNING_DEVICE_H_
