// Runs kernels on a Raspberry Pi's GPU and on its CPU, and compares the results.
// Usage: self_test [vc4 | vc4-sim]
#include <CL/cl.h>
#include <math.h>
#include <portablecl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "examples/self_test_source.h"

// Every kernel takes an input and an output of so many words, and runs a work-item for each.
enum { COUNT = 12288, GROUP_SIZE = 256 };

typedef union word {
  cl_uint bits;
  cl_float real;
} word;

// Each needs more of the GPU than the one before, so the first failure says the most.
static const struct check {
  const char *kernel, *subject;
  bool gives_floats;
} checks[] = {
    {"store", "stores", false},
    {"copy", "loads", false},
    {"integers", "integer arithmetic", false},
    {"floats", "float arithmetic", true},
    {"maths", "maths functions", true},
    {"diverge", "branches and loops", false},
    {"bytes", "8- and 16-bit memory", false},
    {"scatter", "gathers and scatters", false},
    {"reread", "loads after stores", false},
    {"private_array", "private memory", false},
    {"scan", "local memory and barriers", false},
    {"count", "atomics", false},
    {"longs", "64-bit integers", false},
};

static void CL_CALLBACK print_cause(const char *message, const void *details, size_t size, void *user_data) {
  (void)details, (void)size, (void)user_data;
  fprintf(stderr, "%s\n", message);
}

static cl_program build(cl_context context, const cl_device_id devices[2]) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){self_test_source}, NULL, &status);
  CHECK(status);
  status = clBuildProgram(program, 0, NULL, "", NULL, NULL);
  for (int i = 0; i < 2 && status != CL_SUCCESS; i++) {
    static char log[1 << 16];
    CHECK(clGetProgramBuildInfo(program, devices[i], CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    fputs(log, stderr);
  }
  CHECK(status);
  return program;
}

// Returns the kernel's milliseconds, or a negative number if it failed.
static double run(cl_command_queue queue, cl_kernel kernel, cl_mem output, word *results) {
  const size_t count = COUNT, group_size = GROUP_SIZE, bytes = COUNT * sizeof(word);
  cl_event event;
  CHECK(clEnqueueFillBuffer(queue, output, &(word){0}, sizeof(word), 0, bytes, 0, NULL, NULL));
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, &group_size, 0, NULL, &event));
  const bool has_run = clEnqueueReadBuffer(queue, output, CL_TRUE, 0, bytes, results, 1, &event, NULL) == CL_SUCCESS;
  cl_ulong start = 0, end = 0;
  if (has_run) {
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
  }
  CHECK(clReleaseEvent(event));
  return has_run ? (double)(end - start) / 1e6 : -1;
}

static bool agree(word gpu, word cpu, bool are_floats) {
  return are_floats ? fabsf(gpu.real - cpu.real) <= 1e-5F * fmaxf(fabsf(cpu.real), 1) : gpu.bits == cpu.bits;
}

static bool passes(const struct check *check, cl_program program, const cl_command_queue queues[2], cl_mem buffers[2]) {
  static word gpu[COUNT], cpu[COUNT];
  printf("%-26s ", check->subject);
  fflush(stdout);
  cl_int status;
  cl_kernel kernel = clCreateKernel(program, check->kernel, &status);
  CHECK(status);
  for (cl_uint i = 0; i < 2; i++) CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), (void *)&buffers[i]));
  const double gpu_ms = run(queues[0], kernel, buffers[1], gpu), cpu_ms = run(queues[1], kernel, buffers[1], cpu);
  CHECK(clReleaseKernel(kernel));
  if (gpu_ms < 0 || cpu_ms < 0) {
    printf("FAILED to run\n");
    return false;
  }
  int wrong = 0, first = 0;
  for (int i = 0; i < COUNT; i++)
    if (!agree(gpu[i], cpu[i], check->gives_floats) && wrong++ == 0) first = i;
  if (wrong)
    printf("FAILED: %d words differ; word %d is %08x, not %08x\n", wrong, first, gpu[first].bits, cpu[first].bits);
  else
    printf("ok %8.3f ms\n", gpu_ms);
  return !wrong;
}

int main(int argc, char **argv) {
  char names[64];
  snprintf(names, sizeof names, "%s,cpu", argc > 1 ? argv[1] : "vc4");
  CHECK(portablecl_set_devices(names));
  cl_device_id devices[2];
  cl_uint device_count = 0;
  if (clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 2, devices, &device_count) != CL_SUCCESS || device_count != 2) {
    fprintf(stderr, "%sThe test needs a GPU and the CPU. For the simulator: %s vc4-sim\n", portablecl_startup_log(),
            argv[0]);
    return EXIT_FAILURE;
  }
  char name[256];
  CHECK(clGetDeviceInfo(devices[0], CL_DEVICE_NAME, sizeof name, name, NULL));
  printf("Comparing %s with the CPU.\n", name);

  static cl_uint input[COUNT];
  for (cl_uint i = 0, state = 1; i < COUNT; i++) input[i] = state = state * 1664525 + 1013904223;
  cl_int status;
  cl_context context = clCreateContext(NULL, 2, devices, print_cause, NULL, &status);
  CHECK(status);
  cl_program program = build(context, devices);
  cl_command_queue queues[2];
  cl_mem buffers[2];
  for (int i = 0; i < 2; i++) {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    queues[i] = clCreateCommandQueueWithProperties(context, devices[i], properties, &status);
    CHECK(status);
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof input, input, &status);
    CHECK(status);
  }

  const int total = sizeof checks / sizeof *checks;
  int passed = 0;
  for (int i = 0; i < total; i++) passed += passes(&checks[i], program, queues, buffers);
  printf("%d of %d checks passed.\n", passed, total);

  for (int i = 0; i < 2; i++) {
    CHECK(clReleaseMemObject(buffers[i]));
    CHECK(clReleaseCommandQueue(queues[i]));
  }
  CHECK(clReleaseProgram(program));
  CHECK(clReleaseContext(context));
  return passed == total ? EXIT_SUCCESS : EXIT_FAILURE;
}
