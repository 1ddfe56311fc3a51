#include "tests/platforms/device.h"

#include <stdio.h>

static test_device opened;

static void build_kernels(void) {
  static char source[1 << 14], log[1 << 12];
  FILE *file = fopen("tests/platforms/kernels.cl", "rb");
  CHECK(file && fread(source, 1, sizeof source - 1, file) && feof(file));
  fclose(file);
  opened.program = clCreateProgramWithSource(opened.context, 1, &(const char *){source}, NULL, NULL);
  const cl_int status = clBuildProgram(opened.program, 0, NULL, "-cl-std=CL3.0", NULL, NULL);
  clGetProgramBuildInfo(opened.program, opened.device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  CHECK_MESSAGE(status == CL_SUCCESS, "%s", log);
}

static void CL_CALLBACK print_cause(const char *message, const void *details, size_t size, void *user_data) {
  (void)details, (void)size, (void)user_data;
  printf("%s\n", message);
}

const test_device *the_device(void) {
  if (opened.device) return &opened;
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &opened.device, NULL));
  opened.context = clCreateContext(NULL, 1, &opened.device, print_cause, NULL, NULL);
  opened.queue = clCreateCommandQueueWithProperties(opened.context, opened.device, NULL, NULL);
  build_kernels();
  return &opened;
}

void close_device(void) {
  OK(clReleaseProgram(opened.program));
  OK(clReleaseCommandQueue(opened.queue));
  OK(clReleaseContext(opened.context));
  opened = (test_device){0};
}

void enqueue(const char *kernel, size_t items, cl_mem out, cl_mem in, cl_event after, cl_event *out_event) {
  cl_kernel made = clCreateKernel(the_device()->program, kernel, NULL);
  OK(clSetKernelArg(made, 0, sizeof(cl_mem), (void *)&out));
  OK(clSetKernelArg(made, 1, sizeof(cl_mem), (void *)&in));
  size_t required[3];
  OK(clGetKernelWorkGroupInfo(made, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL));
  OK(clEnqueueNDRangeKernel(opened.queue, made, 1, NULL, &items, required[0] ? required : NULL, after != NULL,
                            after ? &after : NULL, out_event));
  OK(clReleaseKernel(made));
}

void run(const char *kernel, size_t items, void *out, size_t out_size, const void *in, size_t in_size) {
  cl_mem output = clCreateBuffer(the_device()->context, CL_MEM_COPY_HOST_PTR, out_size, out, NULL);
  cl_mem input = clCreateBuffer(opened.context, CL_MEM_COPY_HOST_PTR, in_size, (void *)in, NULL);
  enqueue(kernel, items, output, input, NULL, NULL);
  OK(clEnqueueReadBuffer(opened.queue, output, CL_TRUE, 0, out_size, out, 0, NULL, NULL));
  OK(clReleaseMemObject(output));
  OK(clReleaseMemObject(input));
}
