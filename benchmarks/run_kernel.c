// Runs one workload file through the standard OpenCL API and prints one JSON line of timings.
// Usage: run_kernel FILE.cl [DUMP_PREFIX]
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"
#include "benchmarks/workload.h"

enum { MIN_RUNS = 5, MAX_RUNS = 2000, WARM_UP_MS = 300, TIMED_MS = 250 };

// Returns the file's size, which is less than `capacity`.
static size_t read_file(const char *path, void *data, size_t capacity) {
  FILE *file = fopen(path, "rb");
  if (!file) fail("cannot read %s", path);
  const size_t size = fread(data, 1, capacity, file);
  fclose(file);
  if (size == 0 || size == capacity) fail("%s must hold 1 to %zu bytes", path, capacity - 1);
  return size;
}

static cl_program create_program(cl_context context, const char *source) {
  static uint32_t module[1 << 18];
  const char *path = getenv("YARDSTICK_IL");
  cl_int status;
  cl_program program = path ? clCreateProgramWithIL(context, module, read_file(path, module, sizeof module), &status)
                            : clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK(status);
  return program;
}

// Returns the output's contents and leaves it zeroed, so that a later launch has to do the work again.
static void *take(cl_command_queue queue, const output *out) {
  void *data = malloc(out->bytes);
  if (!data) fail("out of memory");
  CHECK(clEnqueueReadBuffer(queue, out->buffer, CL_TRUE, 0, out->bytes, data, 0, NULL, NULL));
  CHECK(clEnqueueFillBuffer(queue, out->buffer, "", 1, 0, out->bytes, 0, NULL, NULL));
  CHECK(clFinish(queue));
  return data;
}

static void dump(const output *out, const void *data, const char *prefix, int index) {
  char path[4096];
  snprintf(path, sizeof path, "%s.%d.%s", prefix, index, out->type);
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(data, 1, out->bytes, file) != out->bytes || fclose(file) != 0) fail("cannot write %s", path);
}

static double launch_ms(cl_command_queue queue, const workload *work) {
  const size_t *local = work->local[0] ? work->local : NULL;
  const double start = now_ms();
  CHECK(clEnqueueNDRangeKernel(queue, work->kernel, work->dimensions, NULL, work->global, local, 0, NULL, NULL));
  CHECK(clFinish(queue));
  return now_ms() - start;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_launch_ms(cl_command_queue queue, const workload *work) {
  static double times[MAX_RUNS];
  double warm_up = 0, timed = 0;
  while (warm_up < WARM_UP_MS) warm_up += launch_ms(queue, work);
  size_t runs = 0;
  for (; runs < MIN_RUNS || (timed < TIMED_MS && runs < MAX_RUNS); runs++)
    timed += times[runs] = launch_ms(queue, work);
  qsort(times, runs, sizeof *times, by_value);
  return times[runs / 2];
}

int main(int argc, char **argv) {
  if (argc < 2) fail("usage: run_kernel FILE.cl [DUMP_PREFIX]");
  static char source[1 << 16];
  read_file(argv[1], source, sizeof source);
  const host host = open_host();

  const double start = now_ms();
  cl_kernel kernel = build_kernel(&host, create_program(host.context, source), "work");
  const double build_ms = now_ms() - start;

  const workload work = prepare_workload(source, host.context, kernel);
  const int output_count = work.output_count;
  const double first_ms = launch_ms(host.queue, &work);  // may compile, so it counts toward compile_ms
  void *first[MAX_OUTPUTS];
  for (int i = 0; i < output_count; i++) first[i] = take(host.queue, &work.outputs[i]);
  const double median = median_launch_ms(host.queue, &work);

  for (int i = 0; i < output_count; i++) free(take(host.queue, &work.outputs[i]));
  launch_ms(host.queue, &work);
  bool same_bits = true;
  for (int i = 0; i < output_count; i++) {
    void *last = take(host.queue, &work.outputs[i]);
    same_bits &= memcmp(first[i], last, work.outputs[i].bytes) == 0;
    if (argc > 2) dump(&work.outputs[i], last, argv[2], i);
    free(first[i]);
    free(last);
  }
  printf("{\"run_ms\": %.5f, \"compile_ms\": %.2f, \"same_bits\": %d}\n", median,
         build_ms + (first_ms > median ? first_ms - median : 0), same_bits);
  return 0;
}
