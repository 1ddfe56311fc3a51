// The CPU device with kernels.cl built, from source or from a precompiled object.
#ifndef PCL_TESTS_PLATFORMS_DEVICE_H_
#define PCL_TESTS_PLATFORMS_DEVICE_H_

#include <CL/cl.h>

#include "tests/support/test.h"

#define OK(call) CHECK_EQ(call, CL_SUCCESS)

typedef struct test_device {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
} test_device;

// Opens it if it is closed.
const test_device *the_device(void);
void close_device(void);

// Every kernel takes its output and then its input.
void enqueue(const char *kernel, size_t items, cl_mem out, cl_mem in, cl_event after, cl_event *out_event);
void run(const char *kernel, size_t items, void *out, size_t out_size, const void *in, size_t in_size);
#define RUN(kernel, items, out, in) run(kernel, items, out, sizeof(out), in, sizeof(in))

#endif  // PCL_TESTS_PLATFORMS_DEVICE_H_
