#include "benchmarks/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

double now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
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

cl_kernel build_kernel(const host *host, cl_program program, const char *name) {
  cl_int status = clBuildProgram(program, 1, &host->device, "", NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 16];
    clGetProgramBuildInfo(program, host->device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fail("%sthe build failed with OpenCL error %d", log, status);
  }
  cl_kernel kernel = clCreateKernel(program, name, &status);
  CHECK(status);
  return kernel;
}
