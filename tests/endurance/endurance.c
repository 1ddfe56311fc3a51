// Usage: endurance [PROGRAMS LAUNCHES]. Checks that memory stays flat over that many different programs, each created,
// built, run and released, and then over that many launches.
#include <CL/cl.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  ITEMS = 64,
  LONG_ITEMS = 1 << 16,
  SAMPLES = 10,
  COMPARED_SAMPLES = 3,
  HEAP_SLACK_KIB = 128,
  RESIDENT_SLACK_KIB = 4096,  // two huge pages
  MAPPING_SLACK = 8,
};

#define REQUIRE(condition) ((condition) ? (void)0 : (printf("line %d: %s is false\n", __LINE__, #condition), exit(1)))

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_kernel counting_kernel;
static cl_mem counts;

typedef struct usage {
  long heap_kib, resident_kib, mappings;
} usage;

// What is resident of the program's own file is left out: it is bounded, and grows as more of LLVM is reached.
static usage measure(void) {
  const struct mallinfo2 heap = mallinfo2();
  usage now = {.heap_kib = (long)((heap.uordblks + heap.hblkhd) / 1024)};
  char line[4096];
  FILE *file = fopen("/proc/self/smaps", "r");
  REQUIRE(file);
  for (long kib; fgets(line, sizeof line, file);) {
    if (sscanf(line, "Anonymous: %ld", &kib) != 1) continue;  // NOLINT(bugprone-unchecked-string-to-number-conversion)
    now.resident_kib += kib;
    now.mappings++;
  }
  fclose(file);
  return now;
}

static cl_kernel build(cl_context owner, const char *source, const char *name) {
  cl_program program = clCreateProgramWithSource(owner, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  clReleaseProgram(program);
  return kernel;
}

// Names, types, constants and builtins all differ, since those are what a compiler might keep.
static void cycle_program(long number) {
  static const char *const steps[] = {"x = (int)sqrt((float)x * x);", "x = clamp(x, 0, INT_MAX);",
                                      "x = work_group_reduce_max(x);", "x = abs((int4)x).w;", "x = mad24(x, 1, 0);"};
  char name[32], source[1024];
  snprintf(name, sizeof name, "kernel_%ld", number);
  snprintf(
      source, sizeof source,
      "typedef struct type_%1$ld { int member_%1$ld[%2$ld]; } type_%1$ld;\n"
      "constant type_%1$ld table_%1$ld = {{%1$ld}};\n"
      "int function_%1$ld(int x) { %3$s return x; }\n"
      "kernel void kernel_%1$ld(global int *a) { a[get_global_id(0)] = function_%1$ld(table_%1$ld.member_%1$ld[0]); }",
      number, 1 + number % 500, steps[number % 5]);
  cl_context own_context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue own_queue = clCreateCommandQueueWithProperties(own_context, device, NULL, NULL);
  if (number % 16 == 0) REQUIRE(!build(own_context, source + 1, name));
  cl_kernel kernel = build(own_context, source, name);
  cl_mem buffer = clCreateBuffer(own_context, 0, ITEMS * sizeof(int), NULL, NULL);
  int result = -1;
  clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer);
  clEnqueueNDRangeKernel(own_queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(own_queue, buffer, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL);
  REQUIRE(result == number);
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseCommandQueue(own_queue);
  clReleaseContext(own_context);
}

static void CL_CALLBACK release_event(cl_event event, cl_int status, void *unused) {
  (void)unused;
  REQUIRE(status == CL_COMPLETE && clReleaseEvent(event) == CL_SUCCESS);
}

// Some have events and callbacks, and some are long enough for the pool.
static void cycle_launch(long number) {
  cl_event event;
  const bool has_event = number % 3 == 0;
  const size_t items = number % 512 ? ITEMS : LONG_ITEMS;
  REQUIRE(clEnqueueNDRangeKernel(queue, counting_kernel, 1, NULL, &items, NULL, 0, NULL, has_event ? &event : NULL) ==
          CL_SUCCESS);
  if (has_event) REQUIRE(clSetEventCallback(event, CL_COMPLETE, release_event, NULL) == CL_SUCCESS);
  if (number % 1000 == 0) clFinish(queue);
}

static bool has_grown(usage early, usage late) {
  return late.heap_kib > early.heap_kib + HEAP_SLACK_KIB ||
         late.resident_kib > early.resident_kib + RESIDENT_SLACK_KIB || late.mappings > early.mappings + MAPPING_SLACK;
}

// A compile in the background may swell any one sample, so a leak is when every late one exceeds every early one.
static bool stays_flat(const char *what, void (*cycle)(long number), long count) {
  usage samples[SAMPLES];
  for (long i = 0, done = 0; i < SAMPLES; i++) {
    while (done < count * (i + 1) / SAMPLES) cycle(done++);
    clFinish(queue);
    samples[i] = measure();
    printf("%8ld %s: %ld KiB resident, %ld KiB on the heap, %ld mappings\n", done, what, samples[i].resident_kib,
           samples[i].heap_kib, samples[i].mappings);
  }
  bool is_flat = false;
  for (int early = 0; early < COMPARED_SAMPLES; early++)
    for (int late = SAMPLES - COMPARED_SAMPLES; late < SAMPLES; late++)
      is_flat |= !has_grown(samples[early], samples[late]);
  printf("%s memory_is_flat_over_%s\n", is_flat ? "ok  " : "FAIL", what);
  return is_flat;
}

int main(int argc, char **argv) {
  const long programs = argc > 2 ? strtol(argv[1], NULL, 10) : 300,
             launches = argc > 2 ? strtol(argv[2], NULL, 10) : 1000000;
  REQUIRE(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  counting_kernel = build(context, "kernel void count(global int *a) { a[get_global_id(0)]++; }", "count");
  counts = clCreateBuffer(context, 0, LONG_ITEMS * sizeof(int), NULL, NULL);
  clEnqueueFillBuffer(queue, counts, &(int){0}, sizeof(int), 0, LONG_ITEMS * sizeof(int), 0, NULL, NULL);
  clSetKernelArg(counting_kernel, 0, sizeof(cl_mem), (void *)&counts);

  const int passed = stays_flat("programs", cycle_program, programs) + stays_flat("launches", cycle_launch, launches);
  int counted = -1;
  clEnqueueReadBuffer(queue, counts, CL_TRUE, 0, sizeof counted, &counted, 0, NULL, NULL);
  REQUIRE(counted == launches);
  printf("%d passed, %d failed\n", passed, 2 - passed);
  return passed == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
