// A long launch starts on quick code and ends on tuned code, whose tiles are wider.
#include <portablecl.h>

#include "tests/compiler/trial.h"

// So few work-items that the runtime's groups are narrower than the tuned tile, or no multiple of it.
enum { THREADS = 2, ITEMS = 1536, MARGIN = 64, STEPS = 500 * 1000 };

static cl_kernel build_kernel(cl_context context) {
  const char *source = SOURCE(kernel void k(global int *runs, int steps) {
    uint i = get_global_id(0), state = i + 1;
    for (int step = 0; step < steps + i % 4; step++) state = (state ^ state >> 17) * 5;
    runs[i] += state != 0;
  });
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  CHECK_EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_SUCCESS);
  return clCreateKernel(program, "k", NULL);
}

TEST(each_work_item_runs_once_when_the_code_changes_in_mid_launch) {
  CHECK_EQ(portablecl_set_cpu("x86-64-v3"), CL_SUCCESS);
  CHECK_EQ(portablecl_set_threads(THREADS), CL_SUCCESS);
  cl_device_id device;
  CHECK_EQ(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL), CL_SUCCESS);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_kernel kernel = build_kernel(context);
  static cl_int runs[ITEMS + MARGIN];
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof runs, runs, NULL);
  CHECK_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer), CL_SUCCESS);
  CHECK_EQ(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){STEPS}), CL_SUCCESS);

  CHECK_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL), CL_SUCCESS);
  CHECK_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof runs, runs, 0, NULL, NULL), CL_SUCCESS);
  for (int i = 0; i < ITEMS + MARGIN; i++) CHECK_MESSAGE(runs[i] == (i < ITEMS), "item %d ran %d times", i, runs[i]);
}
