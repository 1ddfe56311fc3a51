#include "tests/builtins/running/device.h"

#include <stdarg.h>
#include <stdio.h>

static struct {
  cl_mem buffer;
  void *data;
  size_t size;
} pending[8];
static size_t pending_count;
static cl_device_type device_type = CL_DEVICE_TYPE_CPU;

void use_simulator(void) {
  CHECK(setenv("PORTABLECL_DEVICES", "vc4-sim", 1) == 0);
  device_type = CL_DEVICE_TYPE_GPU;
}

bool is_on_simulator(void) { return device_type != CL_DEVICE_TYPE_CPU; }

cl_device_id test_device(void) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  CHECK_EQ(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
  CHECK_EQ(clGetDeviceIDs(platform, device_type, 1, &device, NULL), CL_SUCCESS);
  return device;
}

cl_context test_context(void) {
  static cl_context context;
  if (!context) context = clCreateContext(NULL, 1, (cl_device_id[]){test_device()}, NULL, NULL, NULL);
  CHECK(context);
  return context;
}

cl_command_queue test_queue(void) {
  static cl_command_queue queue;
  if (!queue) queue = clCreateCommandQueueWithProperties(test_context(), test_device(), NULL, NULL);
  CHECK(queue);
  return queue;
}

const char *format_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  CHECK(length >= 0);
  return text;
}

cl_kernel build_kernel(const char *source, const char *options) {
  const char *parts[] = {"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n", source};
  cl_program program = clCreateProgramWithSource(test_context(), COUNT(parts), parts, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
    static char log[1 << 16];
    clGetProgramBuildInfo(program, test_device(), CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    FAIL("%s\n%s", source, log);
  }
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  CHECK(kernel);
  CHECK_EQ(clReleaseProgram(program), CL_SUCCESS);
  return kernel;
}

void set_buffer(cl_kernel kernel, cl_uint index, void *data, size_t size) {
  CHECK(pending_count < COUNT(pending));
  cl_mem buffer = clCreateBuffer(test_context(), CL_MEM_COPY_HOST_PTR, size, data, NULL);
  CHECK(buffer);
  CHECK_EQ(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer), CL_SUCCESS);
  pending[pending_count].buffer = buffer;
  pending[pending_count].data = data;
  pending[pending_count++].size = size;
}

void run_kernel(cl_kernel kernel, const size_t global_size[3], const size_t *local_size) {
  const cl_uint dimensions = global_size[2] ? 3 : global_size[1] ? 2 : 1;
  CHECK_EQ(clEnqueueNDRangeKernel(test_queue(), kernel, dimensions, NULL, global_size, local_size, 0, NULL, NULL),
           CL_SUCCESS);
  CHECK_EQ(clFinish(test_queue()), CL_SUCCESS);
  for (size_t i = 0; i < pending_count; i++) {
    CHECK_EQ(clEnqueueReadBuffer(test_queue(), pending[i].buffer, CL_TRUE, 0, pending[i].size, pending[i].data, 0, NULL,
                                 NULL),
             CL_SUCCESS);
    CHECK_EQ(clReleaseMemObject(pending[i].buffer), CL_SUCCESS);
  }
  pending_count = 0;
}
