// Adds two vectors with a kernel built from source, and checks the result. It is standard OpenCL throughout.
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

enum { COUNT = 100000 };

static const char *source =
    "kernel void add(global const float *a, global const float *b, global float *sum) {\n"
    "  size_t i = get_global_id(0);\n"
    "  sum[i] = a[i] + b[i];\n"
    "}\n";

// The library explains each error here before it returns the code.
static void CL_CALLBACK print_cause(const char *message, const void *details, size_t size, void *user_data) {
  (void)details, (void)size, (void)user_data;
  fprintf(stderr, "%s\n", message);
}

static cl_kernel build_kernel(cl_context context, cl_device_id device) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK(status);
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 16];
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    fputs(log, stderr);
  }
  CHECK(status);
  cl_kernel kernel = clCreateKernel(program, "add", &status);
  CHECK(status);
  CHECK(clReleaseProgram(program));
  return kernel;
}

int main(void) {
  static float a[COUNT], b[COUNT], sum[COUNT];
  for (int i = 0; i < COUNT; i++) {
    a[i] = (float)i;
    b[i] = 0.5F * (float)i;
  }

  cl_int status;
  cl_platform_id platform;
  cl_device_id device;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, print_cause, NULL, &status);
  CHECK(status);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  CHECK(status);
  cl_kernel kernel = build_kernel(context, device);

  float *arrays[] = {a, b, sum};
  cl_mem buffers[3];
  for (cl_uint i = 0; i < 3; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof a, arrays[i], &status);
    CHECK(status);
    CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), (void *)&buffers[i]));
  }
  const size_t count = COUNT;
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof sum, sum, 0, NULL, NULL));

  int right = 0;
  for (int i = 0; i < COUNT; i++) right += sum[i] == a[i] + b[i];
  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  printf("Added two vectors on %s: %d of %d sums are right.\n", name, right, COUNT);

  for (int i = 0; i < 3; i++) CHECK(clReleaseMemObject(buffers[i]));
  CHECK(clReleaseKernel(kernel));
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  return right == COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
