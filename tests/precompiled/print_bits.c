// Prints a digest of each row that kernels/arithmetic.cl computes, which must be the same on every processor. Fails if
// the generic and the usual variant disagree, or a promise is broken.
#include <inttypes.h>
#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 24, COLUMNS = 16384 };

extern const portablecl_program portablecl_program_arithmetic;

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void require(int holds, const char *name, const char *problem) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", name, problem);
  exit(EXIT_FAILURE);
}

// An offset takes the launch to the generic code.
static void run(const char *name, size_t offset, uint64_t out[ROWS][COLUMNS]) {
  const size_t size = sizeof(uint64_t[ROWS][COLUMNS]);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, memset(out, 0, size), NULL);
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  require(!clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer) &&
              !clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &(size_t){COLUMNS}, NULL, 0, NULL, NULL) &&
              !clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, out, 0, NULL, NULL),
          name, "it does not run");
  clReleaseKernel(kernel);
  clReleaseMemObject(buffer);
}

// Returns how many rows are not all zeros.
static int print_rows(const char *name) {
  static uint64_t usual[ROWS][COLUMNS], generic[ROWS][COLUMNS];
  run(name, 0, usual);
  run(name, 1, generic);
  require(memcmp(usual, generic, sizeof usual) == 0, name, "its variants disagree");
  int count = 0;
  for (int row = 0; row < ROWS; row++) {
    uint64_t digest = 0;
    for (int column = 0; column < COLUMNS; column++)
      digest = ((digest ^ digest >> 32) + usual[row][column]) * UINT64_C(0x9E3779B97F4A7C15);
    if (digest) printf("%s %d %016" PRIx64 "\n", name, row, digest);
    count += digest != 0;
  }
  return count;
}

int main(void) {
  cl_device_id device = NULL;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  program = portablecl_create_program(context, &portablecl_program_arithmetic, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  require(print_rows("floats") && print_rows("doubles") && print_rows("halves"), "a kernel", "it wrote nothing");
  require(!print_rows("promises"), "promises", "a row is not zeros");
  return 0;
}
