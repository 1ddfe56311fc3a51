// Precompiled programs through the API. It is linked with each archive.
#include <portablecl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/file.h"
#include "src/base/memory.h"
#include "tests/support/test.h"

#define OK(call) CHECK_EQ(call, CL_SUCCESS)
#define FEATURES "tests/precompiled/kernels/features.cl"
#define OPTIONS "-cl-std=CL3.0 -DOFFSET=1"

enum { COUNT = 256 };

extern const portablecl_program portablecl_program_features;

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem out;
static int results[COUNT];
static atomic_int translations;
static char build_log[4096];

// The allocation that brings this to zero fails.
static _Thread_local long until_fault;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size), *__real_realloc(void *memory, size_t size);
void *__wrap_calloc(size_t count, size_t size) { return --until_fault ? __real_calloc(count, size) : NULL; }
void *__wrap_realloc(void *memory, size_t size) { return --until_fault ? __real_realloc(memory, size) : NULL; }
void *__wrap_malloc(size_t size) { return __wrap_realloc(NULL, size); }
// NOLINTEND(bugprone-reserved-identifier)

static void count_translations(portablecl_log_level level, const char *message, void *unused) {
  (void)level, (void)unused;
  translations += strstr(message, "compiled a program") != NULL;
}

// Returns whether there is a compiler.
static bool start(void) {
  OK(portablecl_set_log(count_translations, NULL));
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  out = clCreateBuffer(context, 0, sizeof results, NULL, NULL);
  cl_bool has_compiler;
  OK(clGetDeviceInfo(device, CL_DEVICE_COMPILER_AVAILABLE, sizeof has_compiler, &has_compiler, NULL));
  return has_compiler;
}

static cl_program from_file(const char *path) {
  const pcl_bytes text = pcl_read_file(path).content;
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text.data}, &text.size, NULL);
  pcl_free(text.data);
  return program;
}

static cl_int build(cl_program program, const char *options) {
  const cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof build_log, build_log, NULL));
  return status;
}

static cl_program built(const char *path, const char *options) {
  cl_program program = from_file(path);
  CHECK_MESSAGE(build(program, options) == CL_SUCCESS, "%s", build_log);
  return program;
}

static cl_kernel kernel_of(cl_program program, const char *name, int n) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&out));
  OK(clSetKernelArg(kernel, 1, sizeof n, &n));
  return kernel;
}

// Releases the kernel.
static void launch(cl_kernel kernel, size_t offset, size_t global, size_t local) {
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &global, local ? &local : NULL, 0, NULL, NULL));
  OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
}

static void check_scale(cl_program program, int n, int offset, int global) {
  launch(kernel_of(program, "scale", n), offset, global, 0);
  for (int i = offset; i < offset + global; i++) CHECK_EQ(results[i], 3 * n * i + 1);
}

static void check_reverse(cl_program program, int n, int global, int local) {
  launch(kernel_of(program, "reverse", n), 0, global, local);
  for (int i = 0; i < global; i++) {
    const int first = i - i % local, end = first + local < global ? first + local : global;
    CHECK_EQ(results[i], n * (end - 1 - i % local));
  }
}

static void check_sample(cl_program program, cl_image_format format, void *pixels, int expected) {
  const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &description, pixels, NULL);
  cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  cl_kernel kernel = kernel_of(program, "sample", 10);
  OK(clSetKernelArg(kernel, 2, sizeof(cl_mem), (void *)&image));
  OK(clSetKernelArg(kernel, 3, sizeof(cl_sampler), (void *)&sampler));
  launch(kernel, 0, COUNT, 0);
  CHECK_EQ(results[COUNT - 1], expected);
  OK(clReleaseMemObject(image));
  OK(clReleaseSampler(sampler));
}

// Launches for each variant: the named ones, the usual ones and the generic ones.
static void check_features(cl_program program) {
  check_scale(program, -5, 0, COUNT);
  check_scale(program, -5, 0, 77);
  check_scale(program, 7, 3, 100);
  check_reverse(program, 2, COUNT, 64);
  check_reverse(program, 3, 250, 50);
  check_reverse(program, 2, 100, 64);
  check_sample(program, (cl_image_format){CL_R, CL_FLOAT}, &(float){2.5f}, 25);
  check_sample(program, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, (cl_uchar[]){255, 0, 0, 0}, 10);
  check_sample(program, (cl_image_format){CL_BGRA, CL_UNORM_INT8}, (cl_uchar[]){255, 0, 0, 0}, 0);
  cl_kernel in_place = kernel_of(program, "shift", 4);
  OK(clSetKernelArg(in_place, 2, sizeof(cl_mem), (void *)&out));
  launch(in_place, 0, COUNT, 0);
  CHECK_EQ(results[COUNT - 1], 8);
  for (int expected = 42; expected <= 44; expected += 2) {
    launch(kernel_of(program, "count", 2), 0, 1, 0);
    CHECK_EQ(results[0], expected);
  }
}

static void stop(cl_program program) {
  OK(clReleaseProgram(program));
  OK(clReleaseMemObject(out));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  OK(portablecl_shutdown());
}

TEST(every_level_runs_every_launch_without_compiling) {
  for (const char *const *level = (const char *[]){"x86-64", "x86-64-v2", "x86-64-v3", "native", NULL}; *level;
       level++) {
    OK(portablecl_set_cpu(*level));
    start();
    cl_program program = built(FEATURES, OPTIONS);
    check_features(program);
    stop(program);
  }
  CHECK_EQ(translations, 0);
}

static int known_in(cl_program program, int n, float x, size_t global, size_t local) {
  cl_kernel kernel = kernel_of(program, "known", n);
  OK(clSetKernelArg(kernel, 2, sizeof x, &x));
  launch(kernel, 0, global, local);
  return results[0];
}

TEST(a_launch_runs_the_first_specialisation_that_fits) {
  start();
  cl_program program = built(FEATURES, OPTIONS);
  CHECK_EQ(known_in(program, -2, 0.1f, 16, 8), 7);
  CHECK_EQ(known_in(program, -2, 0.1f, 16, 4), 1);
  CHECK_EQ(known_in(program, -2, 0.2f, 16, 8), 1);
  CHECK_EQ(known_in(program, 2, 0.1f, 16, 8), 8);
  CHECK_EQ(known_in(program, 2, 0.1f, 24, 8), 0);
}

TEST(a_kernel_with_barriers_has_code_for_common_local_sizes) {
  start();
  cl_program program = built(FEATURES, OPTIONS);
  for (size_t local = 32; local <= COUNT; local *= 2) {
    launch(kernel_of(program, "guessed", 0), 0, COUNT, local);
    CHECK_EQ(results[0], local > 32);
  }
}

TEST(a_build_survives_each_allocation_failing) {
  start();
  cl_program program = from_file(FEATURES);
  long successes = 0;
  for (bool has_failed = true; has_failed; successes++) {
    until_fault = successes + 1;
    const cl_int status = clBuildProgram(program, 0, NULL, OPTIONS " -I tests/precompiled/kernels", NULL, NULL);
    has_failed = until_fault <= 0;
    until_fault = 0;
    if (status == CL_SUCCESS) check_scale(program, 2, 0, 8);
    CHECK(status == CL_SUCCESS || (has_failed && status == CL_OUT_OF_HOST_MEMORY));
  }
  CHECK(successes > 20);
  stop(program);
}

TEST(options_match_in_any_order_and_spelling) {
  start();
  built(FEATURES, " -D OFFSET=1\t-I \"no where\" -Werror -cl-std=CL3.0 -Itests/precompiled/kernels");
  cl_kernel kernel = kernel_of(built(FEATURES, "'-DOFFSET=1' -cl-kernel-arg-info -cl-std=CL3.0"), "scale", 0);
  char name[8];
  OK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));
  CHECK_STRING(name, "n");
  CHECK_EQ(translations, 0);
}

TEST(other_options_need_the_compiler) {
  const bool has_compiler = start();
  cl_program program = from_file(FEATURES);
  const cl_int status = build(program, OPTIONS " -DOFFSET=9 -w -I tests/precompiled/kernels");
  if (has_compiler) {
    OK(status);
    launch(kernel_of(program, "scale", 0), 0, 1, 0);
    CHECK_EQ(results[0], 9);
    return;
  }
  CHECK_EQ(status, CL_COMPILER_NOT_AVAILABLE);
  CHECK_CONTAINS(build_log, "precompiled, but with other options: -cl-std=CL3.0 -DOFFSET=1\n");
  CHECK_CONTAINS(build_log, "portablecl-cc -cl-std=CL3.0 -DOFFSET=1 -DOFFSET=9 kernels.cl -o kernels.o\n");
}

TEST(a_changed_header_is_compiled_if_it_can_be) {
  const bool has_compiler = start();
  char text[4096];
  snprintf(text, sizeof text, "%s/scale.h", getenv("TEST_TMPDIR"));
  FILE *header = fopen(text, "w");
  CHECK(header && fputs("#define SCALE 4", header) >= 0 && fclose(header) == 0);
  snprintf(text, sizeof text, OPTIONS " -I\"%s\"", getenv("TEST_TMPDIR"));
  launch(kernel_of(built(FEATURES, text), "scale", 1), 0, 2, 0);
  CHECK_EQ(results[1], has_compiler ? 5 : 4);
}

TEST(a_program_needs_no_source) {
  start();
  cl_int status;
  CHECK(!portablecl_create_program(context, NULL, &status) && status == CL_INVALID_VALUE);
  CHECK(!portablecl_create_program(NULL, &portablecl_program_features, &status) && status == CL_INVALID_CONTEXT);
  CHECK_EQ(portablecl_register_program(NULL), CL_INVALID_VALUE);
  cl_program program = portablecl_create_program(context, &portablecl_program_features, NULL);
  OK(build(program, NULL));
  check_features(program);
  size_t size = 1;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  CHECK_EQ(size, 0);
  CHECK_EQ(translations, 0);
  stop(program);
}

TEST(a_binary_comes_from_the_source_if_there_is_a_compiler) {
  const bool has_compiler = start();
  cl_program program = built("tests/precompiled/kernels/slow.cl", NULL);
  size_t size = 0;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  CHECK_EQ(size > 0, has_compiler);
  if (!has_compiler) return;
  const unsigned char *binary = pcl_allocate(size, 1);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL));
  CHECK_EQ(translations, 1);
  cl_program again = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  OK(build(again, NULL));
  launch(kernel_of(again, "churn", 0), 0, 2, 0);
  CHECK_EQ(results[1], 0x3F800000);
  OK(clReleaseProgram(again));
  stop(program);
}

// The object has only code without FMA. With no threads, a tuned compile runs inside a launch.
TEST(tuning_keeps_the_bits_of_the_precompiled_level) {
  OK(portablecl_set_threads(0));
  const bool has_compiler = start();
  cl_program program = built("tests/precompiled/kernels/slow.cl", "");
  int first[COUNT];
  launch(kernel_of(program, "churn", 2000), 0, COUNT, 0);
  memcpy(first, results, sizeof first);
  for (int after = 0; after < 5; after += translations || !has_compiler) {
    launch(kernel_of(program, "churn", 2000), 0, COUNT, 0);
    CHECK(memcmp(first, results, sizeof first) == 0);
  }
  CHECK_EQ(translations, has_compiler);
  stop(program);
}

TEST(the_profile_follows_from_the_compiler) {
  const bool has_compiler = start();
  char text[4096];
  OK(clGetDeviceInfo(device, CL_DEVICE_PROFILE, sizeof text, text, NULL));
  CHECK_STRING(text, has_compiler ? "FULL_PROFILE" : "EMBEDDED_PROFILE");
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL));
  CHECK_EQ(!strstr(text, "cles_khr_int64"), has_compiler);
  cl_program program = from_file("tests/precompiled/kernels/slow.cl");
  CHECK_EQ(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL),
           has_compiler ? CL_SUCCESS : CL_COMPILER_NOT_AVAILABLE);
  cl_int status;
  clLinkProgram(context, 0, NULL, NULL, 1, &program, NULL, NULL, &status);
  CHECK_EQ(status, has_compiler ? CL_SUCCESS : CL_LINKER_NOT_AVAILABLE);
}
