// Builds and runs a kernel in main, and again while the process exits, when LLVM would have been destroyed.
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

// An error at any step leaves the number as it was.
static void print_square(void) {
  const char *source = "kernel void square(global int *number) { *number *= *number; }";
  cl_int number = 7;
  cl_device_id device = NULL;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "square", NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof number, &number, NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL);
  clFinish(queue);
  printf("%d;", number);
}

int main(void) {
  atexit(print_square);
  print_square();
}
