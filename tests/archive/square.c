#include "square.h"

#include <CL/cl.h>

int square(int number) {
  const char *source = "kernel void square(global int *a) { a[get_global_id(0)] *= a[get_global_id(0)]; }";
  const size_t count = 1 << 20;
  cl_device_id device = NULL;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "square", NULL);
  cl_mem buffer = clCreateBuffer(context, 0, count * sizeof number, NULL, NULL);
  clEnqueueFillBuffer(queue, buffer, &number, sizeof number, 0, count * sizeof number, 0, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, (count - 1) * sizeof number, sizeof number, &number, 0, NULL, NULL);
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return number;
}
