// What both benchmark programs need of the host: a device, a clock, and a way to stop.
#ifndef BENCHMARKS_HOST_H_
#define BENCHMARKS_HOST_H_

#include <CL/cl.h>

typedef struct host {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
} host;

// Prints a line to stderr and exits.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define CHECK(call)                                                                         \
  do {                                                                                      \
    const cl_int checked = (call);                                                          \
    if (checked != CL_SUCCESS) fail("%s:%d: OpenCL error %d", __FILE__, __LINE__, checked); \
  } while (0)

double now_ms(void);

// The first platform's CPU, or its GPU if YARDSTICK_GPU is set.
host open_host(void);

// Builds the program and returns one of its kernels.
cl_kernel build_kernel(const host *host, cl_program program, const char *name);

#endif  // BENCHMARKS_HOST_H_
