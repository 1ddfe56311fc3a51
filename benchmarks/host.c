#include "benchmarks/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MIN_RUNS = 5, MAX_RUNS = 2000 };

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

void *allocate(size_t size) {
  void *data = calloc(size, 1);
  if (!data) fail("out of memory");
  return data;
}

char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (length < 0 || fseek(file, 0, SEEK_SET) != 0) fail("cannot read %s", path);
  *size = length;
  char *data = allocate(*size + 1);
  if (fread(data, 1, *size, file) != *size) fail("cannot read %s", path);
  fclose(file);
  return data;
}

bool read_line(char *line, int capacity) {
  if (!fgets(line, capacity, stdin)) return false;
  line[strcspn(line, "\n")] = '\0';
  return true;
}

double now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

double time_ms(timed_step *step, const void *context) {
  const double start = now_ms();
  step(context);
  return now_ms() - start;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_ms(timed_step *step, const void *context, double warm_up_ms, double timed_ms) {
  static double times[MAX_RUNS];
  double warm_up = 0, timed = 0;
  while (warm_up < warm_up_ms) warm_up += time_ms(step, context);
  size_t runs = 0;
  for (; runs < MIN_RUNS || (timed < timed_ms && runs < MAX_RUNS); runs++)
    timed += times[runs] = time_ms(step, context);
  qsort(times, runs, sizeof *times, by_value);
  return times[runs / 2];
}

host open_host(void) {
  const cl_device_type type = getenv("YARDSTICK_GPU") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  cl_platform_id platform;
  host host;
  cl_int status;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, type, 1, &host.device, NULL));
  host.context = clCreateContext(NULL, 1, &host.device, NULL, NULL, &status);
  CHECK(status);
  host.queue = clCreateCommandQueueWithProperties(host.context, host.device, NULL, &status);
  CHECK(status);
  return host;
}

cl_kernel build_kernel(const host *host, cl_program program, const char *options, const char *name) {
  cl_int status = clBuildProgram(program, 1, &host->device, options, NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 16];
    clGetProgramBuildInfo(program, host->device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fail("%sthe build failed with OpenCL error %d", log, status);
  }
  cl_kernel kernel = clCreateKernel(program, name, &status);
  CHECK(status);
  return kernel;
}
