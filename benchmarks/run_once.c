// Launches each workload file once, for tools that watch a launch. Usage: run_once FILE.cl...
// For each it prints its build log, and then a line of JSON. A line with its path goes to stderr first.
#include <stdio.h>
#include <stdlib.h>

#include "benchmarks/host.h"
#include "benchmarks/workload.h"

static void print_build_log(const host *host, cl_kernel kernel) {
  cl_program program;
  static char log[1 << 16];
  CHECK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL));
  CHECK(clGetProgramBuildInfo(program, host->device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  fputs(log, stdout);
}

// Returns the status of its event.
static cl_int launch_and_wait(cl_command_queue queue, const workload *work) {
  cl_event event;
  cl_int status;
  CHECK(clEnqueueNDRangeKernel(queue, work->kernel, work->dimensions, NULL, work->global,
                               work->local[0] ? work->local : NULL, 0, NULL, &event));
  CHECK(clFinish(queue));
  CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  CHECK(clReleaseEvent(event));
  return status;
}

static void run(const host *host, const char *path) {
  fprintf(stderr, "== %s\n", path);
  char *source = read_file(path, &(size_t){0});
  const double start = now_ms();
  cl_kernel kernel = build_workload(host, source, NULL);
  const double build_ms = now_ms() - start;
  print_build_log(host, kernel);
  const workload work = prepare_workload(source, host->context, kernel);
  const double launched = now_ms();
  const cl_int status = launch_and_wait(host->queue, &work);
  printf("{\"status\": %d, \"build_ms\": %.3f, \"launch_ms\": %.3f}\n", status, build_ms, now_ms() - launched);
  fflush(stdout);
  release_workload(&work);
  free(source);
}

int main(int argc, char **argv) {
  const host host = open_host();
  for (int i = 1; i < argc; i++) run(&host, argv[i]);
  return 0;
}
