#include "tests/api/programs.h"

#include <stdlib.h>

int result_of(cl_program program) {
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_kernel kernel = kernel_of(program, buffer);
  OK(clEnqueueTask(queue, kernel, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
  return read_int(buffer, 0);
}

cl_program link_programs(const char *options, cl_uint count, const cl_program *inputs) {
  return clLinkProgram(context, 0, NULL, options, count, inputs, NULL, NULL, &error);
}

unsigned char *binary_of(cl_program program, size_t *out_size) {
  *out_size = QUERY(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, size_t);
  unsigned char *binary = malloc(*out_size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL));
  return binary;
}

cl_program from_binary(const unsigned char *binary, size_t size) {
  cl_int binary_status = 1;
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, &binary_status, &error);
  CHECK_EQ(binary_status, error);
  return program;
}
