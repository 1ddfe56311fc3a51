// Runs workload files on the simulated VideoCore IV, prints their cycles, and checks their outputs against the CPU's.
// Usage: simulated_cycles FILE.cl...
#include <libgen.h>
#include <math.h>
#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"
#include "benchmarks/workload.h"

typedef struct outcome {
  workload work;
  cl_ulong ns;
  void *outputs[MAX_MEMORIES];  // NULL for an input
} outcome;

static void CL_CALLBACK print_cause(const char *message, const void *details, size_t size, void *user_data) {
  (void)details, (void)size, (void)user_data;
  fprintf(stderr, "%s\n", message);
}

static host open_device(cl_device_type type) {
  host host;
  cl_int status;
  CHECK(clGetDeviceIDs(NULL, type, 1, &host.device, NULL));
  host.context = clCreateContext(NULL, 1, &host.device, print_cause, NULL, &status);
  CHECK(status);
  const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  host.queue = clCreateCommandQueueWithProperties(host.context, host.device, properties, &status);
  CHECK(status);
  return host;
}

static double read_number(const char *source, const char *key, double otherwise) {
  char line[MAX_LINE];
  return next_line(&source, key, line) ? strtod(line, NULL) : otherwise;
}

static outcome run_once(const host *host, const char *source, const char *folder) {
  outcome run = {.work = prepare_workload(source, host->context, build_workload(host, source, folder))};
  const workload *work = &run.work;
  cl_event event;
  CHECK(clEnqueueNDRangeKernel(host->queue, work->kernel, work->dimensions, NULL, work->global,
                               work->local[0] ? work->local : NULL, 0, NULL, &event));
  CHECK(clWaitForEvents(1, &event));
  cl_ulong start;
  CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
  CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof run.ns, &run.ns, NULL));
  run.ns -= start;
  CHECK(clReleaseEvent(event));
  for (int i = 0; i < work->memory_count; i++) {
    const memory *output = &work->memories[i];
    if (!output->initial) continue;
    const size_t size = output->count * output->type->size;
    run.outputs[i] = allocate(size);
    CHECK(clEnqueueReadBuffer(host->queue, output->object, CL_TRUE, 0, size, run.outputs[i], 0, NULL, NULL));
  }
  return run;
}

static void release_outcome(const outcome *run) {
  for (int i = 0; i < run->work.memory_count; i++) free(run->outputs[i]);
  release_workload(&run->work);
}

// By the rule in README.md, under "Kernels".
static double mismatch_share(const memory *output, const void *got, const void *wanted, const char *source) {
  const element_type *type = output->type;
  const double relative = read_number(source, "// tolerance:", type->name[0] == 'f' ? 1e-3 : 0);
  double total = 0;
  for (size_t i = 0; i < output->count; i++) {
    const double magnitude = fabs(load_element(type, wanted, i));
    if (isfinite(magnitude)) total += magnitude;
  }
  const double floor = fmax(relative * total / (double)output->count, strcmp(type->name, "u8") == 0);
  size_t mismatches = 0;
  for (size_t i = 0; i < output->count; i++) {
    const size_t at = i * type->size;
    if (memcmp((const char *)got + at, (const char *)wanted + at, type->size) == 0) continue;
    const double value = load_element(type, wanted, i), allowed = fmax(floor, relative * fabs(value));
    mismatches += !(allowed > 0 && allowed < INFINITY && fabs(load_element(type, got, i) - value) <= allowed);
  }
  return (double)mismatches / (double)output->count;
}

// Returns whether the outputs agree.
static bool measure(const host *gpu, const host *cpu, char *path) {
  char *source = read_file(path, &(size_t){0});
  const char *name = basename(path), *folder = dirname(path);
  const outcome simulated = run_once(gpu, source, folder), reference = run_once(cpu, source, folder);
  double wrong = 0;
  for (int i = 0; i < simulated.work.memory_count; i++)
    if (simulated.outputs[i])
      wrong =
          fmax(wrong, mismatch_share(&simulated.work.memories[i], simulated.outputs[i], reference.outputs[i], source));
  const bool agrees = wrong <= read_number(source, "// outliers:", 0);

  cl_uint mhz;
  CHECK(clGetDeviceInfo(gpu->device, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof mhz, &mhz, NULL));
  const double ns = (double)simulated.ns, flops = read_number(source, "// flops:", 0);
  printf("%-24s %10.0f simulated cycles", name, ns * mhz / 1000);
  if (flops > 0) printf(", %.1f GFLOPS at %u MHz", flops / ns, mhz);
  if (!agrees) printf(", but %.2f %% of an output differs from the CPU's", 100 * wrong);
  printf("\n");
  fflush(stdout);
  release_outcome(&simulated);
  release_outcome(&reference);
  free(source);
  return agrees;
}

int main(int argc, char **argv) {
  if (argc < 2) fail("usage: %s FILE.cl...", argv[0]);
  CHECK(portablecl_set_devices("vc4-sim,cpu"));
  const host gpu = open_device(CL_DEVICE_TYPE_GPU), cpu = open_device(CL_DEVICE_TYPE_CPU);
  bool all_agree = true;
  for (int i = 1; i < argc; i++) all_agree &= measure(&gpu, &cpu, argv[i]);
  return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
