// A typical run, repeated with each request for memory or a thread failing in turn.
#include <ftw.h>
#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/api/fixture.h"
#include "tests/api/resources.h"

enum { ITEMS = 1 << 19, GPU_ITEMS = 128, MAX_BINARY_SIZE = 1 << 18, MAX_HELD = 32 };

static const char source[] =
    "#include \"step.h\"\n"
    "global int step_size = STEP;\n"
    "kernel void k(global int *a, local int *shared) {\n"
    "  shared[get_local_id(0)] = step_size;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  a[get_global_id(0)] += shared[get_local_size(0) - 1 - get_local_id(0)];\n"
    "}\n";

static struct trial {
  cl_uint threads;
  bool uses_cache, starts_cold, uses_gpu;
  fault_kind kind;
  long successes;
  char cache[256];
} trial;

// What the run has to release, however far it got.
static struct held {
  void *handle;
  cl_int (*release)(void *handle);
} held[MAX_HELD];
static int held_count;

static bool is_for_lack_of_resources(cl_int status) {
  return status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES || status == CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

// After a single fault the same call must work. After lasting ones the run ends.
#define STEP(call)                                                                                                     \
  do {                                                                                                                 \
    const cl_int status = (call);                                                                                      \
    if (status == CL_SUCCESS) break;                                                                                   \
    CHECK_MESSAGE(is_for_lack_of_resources(status), "after %ld requests, %s gave %d", trial.successes, #call, status); \
    if (trial.kind == FAULT_FOR_GOOD) return false;                                                                    \
    OK(call);                                                                                                          \
  } while (0)

static cl_int hold(void *handle, void (*release)(void)) {
  CHECK((handle != NULL) == (error == CL_SUCCESS) && held_count < MAX_HELD);
  if (handle) held[held_count++] = (struct held){handle, (cl_int (*)(void *))release};
  return error;
}

#define CREATE(variable, call, release) STEP(hold((variable) = (call), (void (*)(void))(release)))

static size_t item_count(void) { return trial.uses_gpu ? GPU_ITEMS : ITEMS; }

static cl_int find_device(void) {
  portablecl_shutdown();  // a start that failed is not repeated otherwise
  cl_int status = portablecl_set_threads(trial.threads);
  if (status == CL_SUCCESS) status = portablecl_set_cache_dir(trial.uses_cache ? trial.cache : "");
  if (status == CL_SUCCESS && trial.uses_gpu) status = portablecl_set_devices("vc4-sim");
  if (status == CL_SUCCESS) status = clGetDeviceIDs(NULL, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL);
  const bool lacked_memory = status == CL_DEVICE_NOT_FOUND && strstr(portablecl_startup_log(), "out of host memory");
  return lacked_memory ? CL_OUT_OF_HOST_MEMORY : status;
}

// A launch may also fail after its call has returned.
static cl_int run_kernel(cl_kernel kernel) {
  cl_event event;
  cl_int status =
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){item_count()}, &(size_t){64}, 0, NULL, &event);
  if (status != CL_SUCCESS) return status;
  clWaitForEvents(1, &event);
  status = status_of(event);
  OK(clReleaseEvent(event));
  return status;
}

static bool run_program(cl_program program, cl_mem buffer, int expected) {
  cl_kernel kernel, clone;
  CREATE(kernel, clCreateKernel(program, "k", &error), clReleaseKernel);
  SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  OK(clSetKernelArg(kernel, 1, 64 * sizeof(int), NULL));
  CREATE(clone, clCloneKernel(kernel, &error), clReleaseKernel);
  STEP(run_kernel(clone));
  int *values;
  STEP((values = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, item_count() * sizeof(int), 0, NULL, NULL,
                                    &error),
        error));
  CHECK(values[0] == expected && values[item_count() - 1] == expected);
  STEP(clEnqueueUnmapMemObject(queue, buffer, values, 0, NULL, NULL));
  return true;
}

static bool use_programs(cl_mem buffer) {
  cl_program header, object, linked, loaded;
  CREATE(header, clCreateProgramWithSource(context, 1, &(const char *){"#define STEP 3"}, NULL, &error),
         clReleaseProgram);
  CREATE(object, clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, &error), clReleaseProgram);
  STEP(clCompileProgram(object, 0, NULL, "-cl-std=CL3.0", 1, &header, &(const char *){"step.h"}, NULL, NULL));
  CREATE(linked, clLinkProgram(context, 0, NULL, NULL, 1, &object, NULL, NULL, &error), clReleaseProgram);
  if (!run_program(linked, buffer, 4)) return false;

  static unsigned char binary[MAX_BINARY_SIZE];
  size_t size;
  STEP(clGetProgramInfo(linked, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  CHECK(size > 0 && size <= sizeof binary);
  STEP(clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof(void *), &(unsigned char *){binary}, NULL));
  CREATE(loaded, clCreateProgramWithBinary(context, 1, &device, &size, &(const unsigned char *){binary}, NULL, &error),
         clReleaseProgram);
  STEP(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  return run_program(loaded, buffer, 7);
}

static bool use_built_program(cl_mem buffer) {
  cl_program program;
  const char *text = "kernel void k(global int *a, local int *unused) { a[get_global_id(0)] *= abs(FACTOR); }";
  CREATE(program, clCreateProgramWithSource(context, 1, &text, NULL, &error), clReleaseProgram);
  STEP(clBuildProgram(program, 0, NULL, "-D FACTOR=-2", NULL, NULL));
  char names[8];
  STEP(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL));
  return run_program(program, buffer, 14);
}

static void CL_CALLBACK ignore_event(cl_event event, cl_int status, void *unused) {
  (void)event, (void)status, (void)unused;
}
static void CL_CALLBACK ignore_memory(cl_mem memory, void *unused) { (void)memory, (void)unused; }
static void CL_CALLBACK ignore_arguments(void *unused) { (void)unused; }

static cl_int open_and_release(cl_event gate) {
  clSetUserEventStatus(gate, CL_COMPLETE);
  return clReleaseEvent(gate);
}

static bool use_other_objects(cl_mem buffer) {
  cl_mem part, image;
  cl_sampler sampler;
  cl_event gate;
  void *shared;
  const cl_image_format format = {CL_R, CL_SIGNED_INT32};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 16, .image_height = 16};
  const size_t origin[3] = {0}, region[3] = {16, 16, 1};
  CREATE(part, clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 1024}, &error),
         clReleaseMemObject);
  CREATE(image, clCreateImage(context, 0, &format, &shape, NULL, &error), clReleaseMemObject);
  CREATE(sampler, clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &error), clReleaseSampler);
  CREATE(gate, clCreateUserEvent(context, &error), open_and_release);
  STEP(clSetMemObjectDestructorCallback(image, ignore_memory, NULL));
  STEP(clSetEventCallback(gate, CL_COMPLETE, ignore_event, NULL));
  STEP(clEnqueueCopyBufferToImage(queue, part, image, 0, origin, region, 1, &gate, NULL));
  STEP(clEnqueueNativeKernel(queue, ignore_arguments, &(int){0}, sizeof(int), 0, NULL, NULL, 0, NULL, NULL));
  STEP((shared = clSVMAlloc(context, 0, 1024, 0)) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  STEP(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, shared, 0, NULL, NULL));
  CHECK_EQ(((int *)shared)[255], 14);
  STEP(clEnqueueSVMFree(queue, 1, &shared, NULL, NULL, 0, NULL, NULL));
  return true;
}

static bool use_gpu(cl_mem buffer) {
  for (size_t at = 0; at < 64; at += 8)
    STEP(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, at, 4, &(int){7}, 0, NULL, NULL));
  STEP(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 4 * (GPU_ITEMS - 1), 4, &(int){7}, 0, NULL, NULL));
  return use_built_program(buffer);
}

static bool run_to_the_end(void) {
  cl_mem buffer;
  STEP(find_device());
  CREATE(context, clCreateContext(NULL, 1, &device, NULL, NULL, &error), clReleaseContext);
  CREATE(queue, clCreateCommandQueue(context, device, 0, &error), clReleaseCommandQueue);
  CREATE(buffer, clCreateBuffer(context, 0, item_count() * sizeof(int), NULL, &error), clReleaseMemObject);
  if (trial.uses_gpu) return use_gpu(buffer);
  STEP(clEnqueueFillBuffer(queue, buffer, &(int){1}, sizeof(int), 0, ITEMS * sizeof(int), 0, NULL, NULL));
  return use_programs(buffer) && use_built_program(buffer) && use_other_objects(buffer);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

static void empty_cache(void) { nftw(trial.cache, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

// Returns whether the fault came.
static bool run_once(void) {
  if (trial.starts_cold) empty_cache();
  const holdings before = count_holdings();
  plan_fault(trial.kind, trial.successes);
  const bool finished = run_to_the_end();
  for (; held_count > 0; held_count--) OK(held[held_count - 1].release(held[held_count - 1].handle));
  OK(portablecl_shutdown());
  const bool came = end_fault();
  CHECK(finished || came);
  char when[64];
  snprintf(when, sizeof when, "with a fault after %ld requests", trial.successes);
  check_holdings(before, when);
  return came;
}

static void fail_in_turn(struct trial plan, long stride) {
  trial = plan;
  const char *folder = getenv("TEST_TMPDIR");
  snprintf(trial.cache, sizeof trial.cache, "%s/cache-XXXXXX", folder ? folder : "/tmp");
  CHECK(mkdtemp(trial.cache));
  trial.successes = 1L << 40;
  run_once();  // it fills the cache
  long faults = 0;
  for (trial.successes = 0; run_once(); trial.successes += stride) faults++;
  empty_cache();
  printf("     %ld faults\n", faults);
  CHECK(faults > 20);
}

SLOW_TEST(each_request_may_fail_once) { fail_in_turn((struct trial){.threads = 2, .kind = FAULT_ONCE}, 1); }

SLOW_TEST(each_request_may_fail_for_good) { fail_in_turn((struct trial){.threads = 2, .kind = FAULT_FOR_GOOD}, 1); }

SLOW_TEST(each_request_may_fail_while_filling_the_cache) {
  fail_in_turn((struct trial){.uses_cache = true, .starts_cold = true, .kind = FAULT_ONCE}, 1);
}

TEST(each_request_may_fail_while_reading_the_cache) {
  fail_in_turn((struct trial){.uses_cache = true, .kind = FAULT_ONCE}, 1);
}

TEST(each_request_may_fail_on_the_simulated_gpu) {
  fail_in_turn((struct trial){.uses_cache = true, .uses_gpu = true, .kind = FAULT_ONCE}, 1);
}

SLOW_TEST(llvm_may_be_stopped_at_any_allocation) {
  const char *stride = getenv("LLVM_FAULT_STRIDE");
  fail_in_turn((struct trial){.kind = FAULT_INSIDE_LLVM}, stride ? strtol(stride, NULL, 10) : 1009);
}
