// Times what a runtime costs around its kernels and prints one JSON line.
// Usage: overheads [start]. With `start` it stops after the first result, so that the whole process can be timed.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"

enum { ITEMS = 1024, ROUNDS = 20000, FRAME_KERNELS = 16 };

static cl_command_queue queue;
static cl_kernel kernel;
static cl_mem buffer;
static int data[ITEMS];

static double peak_memory_mb(void) {
  static const char key[] = "VmHWM:";
  FILE *status = fopen("/proc/self/status", "r");
  if (!status) fail("cannot read /proc/self/status");
  char line[256];
  double kb = 0;
  while (fgets(line, sizeof line, status))
    if (strncmp(line, key, strlen(key)) == 0) kb = strtod(line + strlen(key), NULL);
  fclose(status);
  return kb / 1024;
}

static void set_up(void) {
  const char *source = "kernel void bump(global int *a, int by) { a[get_global_id(0)] += by; }";
  const host host = open_host();
  queue = host.queue;
  cl_int status;
  cl_program program = clCreateProgramWithSource(host.context, 1, &source, NULL, &status);
  CHECK(status);
  kernel = build_kernel(&host, program, "", "bump");
  buffer = clCreateBuffer(host.context, CL_MEM_COPY_HOST_PTR, sizeof data, data, &status);
  CHECK(status);
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof(int), &(int){1}));
}

static void launch(size_t items, const cl_event *after, cl_event *done) {
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, after != NULL, after, done));
}

static void read_back(void) { CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL)); }

static void expect(int index, int value) {
  if (data[index] != value) fail("wrong result");
}

static void round_trips(int count) {
  for (int i = 0; i < count; i++) {
    launch(ITEMS, NULL, NULL);
    CHECK(clFinish(queue));
  }
}

static void queued_launches(int count) {
  for (int i = 0; i < count; i++) launch(ITEMS, NULL, NULL);
  read_back();
}

static void frames(int count) {
  for (int i = 0; i < count; i++) {
    cl_event previous, next;
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof data, data, 0, NULL, &previous));
    for (int k = 0; k < FRAME_KERNELS; k++, previous = next) {
      launch(ITEMS, &previous, &next);
      clReleaseEvent(previous);
    }
    clReleaseEvent(previous);
    read_back();
  }
}

// A new argument on every launch and eight sizes in turn: any recompiling is paid for here.
static void changing_launches(int count) {
  for (int i = 0; i < count; i++) {
    CHECK(clSetKernelArg(kernel, 1, sizeof i, &i));
    launch(ITEMS - 24 * (size_t)(i % 8), NULL, NULL);
    CHECK(clFinish(queue));
  }
  read_back();
}

static double mean_us(void (*repeat)(int count), int count) {
  const double start = now_ms();
  repeat(count);
  return (now_ms() - start) * 1e3 / count;
}

int main(int argc, char **argv) {
  (void)argv;
  set_up();
  queued_launches(1);
  expect(ITEMS - 1, 1);
  if (argc > 1) {
    printf("{\"memory_mb\": %.1f}\n", peak_memory_mb());
    return 0;
  }

  const double round_trip = mean_us(round_trips, ROUNDS);
  const double queued = mean_us(queued_launches, ROUNDS);
  const double frame = mean_us(frames, ROUNDS / FRAME_KERNELS);
  const int launches = 1 + 3 * ROUNDS;
  expect(0, launches);
  expect(ITEMS - 1, launches);
  const double changing = mean_us(changing_launches, ROUNDS);
  expect(0, launches + ROUNDS * (ROUNDS - 1) / 2);
  printf(
      "{\"round_trip_us\": %.3f, \"queued_launch_us\": %.3f, \"frame_of_16_us\": %.3f, \"changing_launch_us\": %.3f}\n",
      round_trip, queued, frame, changing);
  return 0;
}
