// A frame loop in an engine that has its own job system, allocator and log. The library starts no thread: each frame's
// particles move on the engine's workers while the main thread does something else.
#include <portablecl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

enum { WORKERS = 3, PARTICLES = 1 << 18, FRAMES = 240 };

// The engine's job system: a list of jobs for each priority, and some threads.

typedef struct job {
  void (*run)(void *argument);
  void *argument;
  struct job *next;
} job;

typedef struct job_system {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  job *urgent, *leisurely;
  bool is_closing;
  int jobs_run;
  pthread_t workers[WORKERS];
} job_system;

static void *work(void *argument) {
  job_system *jobs = argument;
  pthread_mutex_lock(&jobs->mutex);
  while (jobs->urgent || jobs->leisurely || !jobs->is_closing) {
    job **list = jobs->urgent ? &jobs->urgent : &jobs->leisurely, *taken = *list;
    if (!taken) {
      pthread_cond_wait(&jobs->changed, &jobs->mutex);
      continue;
    }
    *list = taken->next;
    jobs->jobs_run++;
    pthread_mutex_unlock(&jobs->mutex);
    taken->run(taken->argument);
    free(taken);
    pthread_mutex_lock(&jobs->mutex);
  }
  pthread_mutex_unlock(&jobs->mutex);
  return NULL;
}

static void close_job_system(job_system *jobs) {
  pthread_mutex_lock(&jobs->mutex);
  jobs->is_closing = true;
  pthread_cond_broadcast(&jobs->changed);
  pthread_mutex_unlock(&jobs->mutex);
  for (int i = 0; i < WORKERS; i++) pthread_join(jobs->workers[i], NULL);
}

// What the library is given.

static void submit(void (*run)(void *argument), void *argument, portablecl_priority priority, void *user_data) {
  job_system *jobs = user_data;
  job *added = malloc(sizeof *added);
  if (!added) {
    run(argument);  // a job may run at once
    return;
  }
  pthread_mutex_lock(&jobs->mutex);
  job **list = priority == PORTABLECL_PRIORITY_BACKGROUND ? &jobs->leisurely : &jobs->urgent;
  *added = (job){run, argument, *list};
  *list = added;
  pthread_cond_signal(&jobs->changed);
  pthread_mutex_unlock(&jobs->mutex);
}

static void *allocate(size_t size, size_t alignment, void *bytes_in_use) {
  void *memory = NULL;
  if (posix_memalign(&memory, alignment, size) == 0) atomic_fetch_add((atomic_size_t *)bytes_in_use, size);
  return memory;
}

static void deallocate(void *memory, size_t size, void *bytes_in_use) {
  atomic_fetch_sub((atomic_size_t *)bytes_in_use, size);
  free(memory);
}

static void print_message(portablecl_log_level level, const char *message, void *unused) {
  (void)unused;
  if (level != PORTABLECL_LOG_INFO) fprintf(stderr, "portablecl: %s\n", message);
}

// The game, in standard OpenCL.

static const char *source =
    "kernel void fall(global float *height, global float *speed, float step) {\n"
    "  size_t i = get_global_id(0);\n"
    "  speed[i] -= 8 * step;\n"
    "  height[i] += speed[i] * step;\n"
    "}\n";

static cl_kernel build_kernel(cl_context context) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK(status);
  CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "fall", &status);
  CHECK(status);
  CHECK(clReleaseProgram(program));
  return kernel;
}

// Returns the number of frames in which a particle was where the main thread expected it.
static int play(cl_context context, cl_command_queue queue) {
  const float step = 1.0F / 64;
  const size_t count = PARTICLES, size = count * sizeof(float);
  cl_int status;
  cl_kernel kernel = build_kernel(context);
  cl_mem buffers[2];
  for (cl_uint i = 0; i < 2; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
    CHECK(status);
    CHECK(clEnqueueFillBuffer(queue, buffers[i], &(float){0}, sizeof(float), 0, size, 0, NULL, NULL));
    CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), (void *)&buffers[i]));
  }
  CHECK(clSetKernelArg(kernel, 2, sizeof step, &step));

  int right = 0;
  float speed = 0, height = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    // The rest of the frame's work goes here.
    speed -= 8 * step;
    height += speed * step;
    // This waits for the kernel, and helps with whatever is left of it.
    float *heights = clEnqueueMapBuffer(queue, buffers[0], CL_TRUE, CL_MAP_READ, 0, size, 0, NULL, NULL, &status);
    CHECK(status);
    right += heights[PARTICLES - 1] == height;
    CHECK(clEnqueueUnmapMemObject(queue, buffers[0], heights, 0, NULL, NULL));
  }

  for (int i = 0; i < 2; i++) CHECK(clReleaseMemObject(buffers[i]));
  CHECK(clReleaseKernel(kernel));
  return right;
}

int main(void) {
  static job_system jobs = {.mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
  static atomic_size_t bytes_in_use;
  for (int i = 0; i < WORKERS; i++)
    if (pthread_create(&jobs.workers[i], NULL, work, &jobs) != 0) return EXIT_FAILURE;

  CHECK(portablecl_set_threads(WORKERS));
  CHECK(portablecl_set_job_system(submit, &jobs));
  CHECK(portablecl_set_allocator(allocate, deallocate, &bytes_in_use));
  CHECK(portablecl_set_log(print_message, NULL));

  cl_int status;
  cl_device_id device;
  CHECK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  CHECK(status);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  CHECK(status);
  const int right = play(context, queue);
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));

  // In this order: until the library has shut down, it may submit more jobs.
  CHECK(portablecl_shutdown());
  close_job_system(&jobs);
  printf("%d of %d frames were right, in %d jobs; %zu bytes are still allocated.\n", right, FRAMES, jobs.jobs_run,
         atomic_load(&bytes_in_use));
  return right == FRAMES && bytes_in_use == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
