// Runs workload files through the standard OpenCL API and prints one JSON line of timings for each.
// Usage: run_kernel [FILE.cl [DUMP_PREFIX]]. Without arguments it reads such pairs from stdin, a line for each path.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "benchmarks/host.h"
#include "benchmarks/workload.h"

enum { SAMPLES = 100003, LAST_SAMPLES = 64, TIME_LIMIT_S = 120 };

typedef struct launch {
  cl_command_queue queue;
  const workload *work;
} launch;

// Writes elements from all over the output, and its last ones.
static void dump_samples(const memory *output, const char *data, const char *prefix, int index) {
  char path[MAX_LINE + 32];
  snprintf(path, sizeof path, "%s.%d.%s", prefix, index, output->type->name);
  FILE *file = fopen(path, "wb");
  if (!file) fail("cannot write %s", path);
  const size_t size = output->type->size, step = output->count / SAMPLES | 1;
  for (size_t i = 0; i < output->count; i += step) fwrite(data + i * size, size, 1, file);
  const size_t last = output->count < LAST_SAMPLES ? output->count : LAST_SAMPLES;
  if (fwrite(data + (output->count - last) * size, size, last, file) != last || fclose(file) != 0)
    fail("cannot write %s", path);
}

static void launch_and_wait(const void *context) {
  const launch *launch = context;
  launch_workload(launch->queue, launch->work);
}

static void run_workload(const host *host, const char *path, const char *dump_prefix) {
  alarm(TIME_LIMIT_S);
  char *source = read_file(path, &(size_t){0});
  const double start = now_ms();
  cl_kernel kernel = build_workload(host, source, NULL);
  const double build_ms = now_ms() - start;

  const workload work = prepare_workload(source, host->context, kernel);
  const launch launch = {host->queue, &work};
  const double first_ms = time_ms(launch_and_wait, &launch);  // may compile, so it counts toward compile_ms
  void *first[MAX_MEMORIES] = {0};
  for (int i = 0; i < work.memory_count; i++)
    if (work.memories[i].initial) first[i] = read_output(host->queue, &work.memories[i]);
  const double median = median_ms(launch_and_wait, &launch, work.warm_up_ms, work.timed_ms);

  for (int i = 0; i < work.memory_count; i++)
    if (first[i]) reset_output(host->queue, &work.memories[i]);
  launch_and_wait(&launch);
  bool same_bits = true;
  for (int i = 0; i < work.memory_count; i++) {
    if (!first[i]) continue;
    void *last = read_output(host->queue, &work.memories[i]);
    same_bits &= memcmp(first[i], last, bytes_of(&work.memories[i])) == 0;
    if (dump_prefix) dump_samples(&work.memories[i], last, dump_prefix, i);
    free(first[i]);
    free(last);
  }
  release_workload(&work);
  free(source);
  alarm(0);
  printf("{\"run_ms\": %.6f, \"compile_ms\": %.2f, \"same_bits\": %d}\n", median,
         build_ms + (first_ms > median ? first_ms - median : 0), same_bits);
  fflush(stdout);
}

int main(int argc, char **argv) {
  const host host = open_host();
  if (argc > 1) {
    run_workload(&host, argv[1], argv[2]);
    return 0;
  }
  char path[MAX_LINE], dump_prefix[MAX_LINE];
  while (read_line(path, sizeof path) && read_line(dump_prefix, sizeof dump_prefix))
    run_workload(&host, path, dump_prefix);
  return 0;
}
