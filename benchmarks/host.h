// What the benchmark programs need of the host: a device, a clock, and a way to stop.
#ifndef BENCHMARKS_HOST_H_
#define BENCHMARKS_HOST_H_

#include <CL/cl.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define ORIGIN ((const size_t[3]){0})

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

// Zeroed. The caller frees it.
void *allocate(size_t size);

// The whole file, and a zero after it. The caller frees it.
char *read_file(const char *path, size_t *size);

// Reads a line from stdin, less its end. False if there is none.
bool read_line(char *line, int capacity);

double now_ms(void);

typedef void timed_step(const void *context);

double time_ms(timed_step *step, const void *context);

// Repeats the step for `warm_up_ms`, and then times it at least five times and for about `timed_ms`.
double median_ms(timed_step *step, const void *context, double warm_up_ms, double timed_ms);

// The first platform's CPU, or its GPU if YARDSTICK_GPU is set.
host open_host(void);

// Builds the program and returns one of its kernels.
cl_kernel build_kernel(const host *host, cl_program program, const char *options, const char *name);

#endif  // BENCHMARKS_HOST_H_
