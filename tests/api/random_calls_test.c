// Eight threads make seeded random calls on shared objects. Each checks its own buffers against a model.
#include <portablecl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/api/jobs.h"
#include "tests/api/resources.h"

enum { CLIENTS = 8, CALLS = 1500, BUFFERS = 3, MAX_ITEMS = 1 << 17, SHARED_PROGRAMS = 2 };

typedef struct tracked {
  cl_mem buffer;
  size_t items;
  unsigned *model;
} tracked;

typedef struct client {
  pthread_t thread;
  unsigned seed, state;
  cl_command_queue queue;
  cl_kernel kernel;
  unsigned factor;  // of the kernel
  cl_event last;    // each command waits for it, whichever queue it is in
  tracked buffers[BUFFERS];
} client;

static cl_command_queue shared_queues[2];
static atomic_int callbacks_due;

// Any client may replace one of these, while others make kernels from it.
static pthread_mutex_t programs_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct shared_program {
  cl_program program;
  unsigned factor;
} programs[SHARED_PROGRAMS];

static size_t below(client *c, size_t limit) { return (size_t)rand_r(&c->state) % limit; }
static tracked *any_buffer(client *c) { return &c->buffers[below(c, BUFFERS)]; }

static void follow(client *c, cl_event event) {
  OK(clReleaseEvent(c->last));
  c->last = event;
}

#define ENQUEUE(c, function, ...)                                  \
  do {                                                             \
    cl_event event_;                                               \
    OK(function((c)->queue, __VA_ARGS__, 1, &(c)->last, &event_)); \
    follow((c), event_);                                           \
  } while (0)

static void check_values(const client *c, const tracked *t, const unsigned *values) {
  CHECK_MESSAGE(memcmp(values, t->model, t->items * sizeof(int)) == 0, "a buffer is wrong with seed %u", c->seed);
}

static void fill(client *c, tracked *t) {
  const unsigned value = (unsigned)below(c, 1000);
  ENQUEUE(c, clEnqueueFillBuffer, t->buffer, &value, sizeof value, 0, t->items * sizeof value);
  for (size_t i = 0; i < t->items; i++) t->model[i] = value;
}

static void replace_buffer(client *c, tracked *t) {
  cl_int status;
  if (t->buffer) OK(clReleaseMemObject(t->buffer));
  t->items = 64 + below(c, below(c, 8) ? 1000 : MAX_ITEMS - 64);
  t->buffer = clCreateBuffer(context, 0, t->items * sizeof(int), NULL, &status);
  OK(status);
  fill(c, t);
}

static void read_back(client *c, tracked *t) {
  unsigned *values = malloc(t->items * sizeof *values);
  ENQUEUE(c, clEnqueueReadBuffer, t->buffer, CL_FALSE, 0, t->items * sizeof(int), values);
  OK(below(c, 2) ? clWaitForEvents(1, &c->last) : clFinish(c->queue));
  check_values(c, t, values);
  free(values);
}

static void write_one(client *c, tracked *t) {
  const size_t at = below(c, t->items);
  t->model[at] = (unsigned)below(c, 1000);
  ENQUEUE(c, clEnqueueWriteBuffer, t->buffer, CL_TRUE, at * sizeof(int), sizeof(int), &t->model[at]);
}

static void copy(client *c, tracked *to) {
  const tracked *from = any_buffer(c);
  if (from == to) return;
  const size_t size = (from->items < to->items ? from->items : to->items) * sizeof(int);
  ENQUEUE(c, clEnqueueCopyBuffer, from->buffer, to->buffer, 0, 0, size);
  memcpy(to->model, from->model, size);
}

static void map(client *c, tracked *t) {
  cl_int status;
  unsigned *values = clEnqueueMapBuffer(c->queue, t->buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                        t->items * sizeof(int), 1, &c->last, NULL, &status);
  OK(status);
  check_values(c, t, values);
  values[0] = ++t->model[0];
  ENQUEUE(c, clEnqueueUnmapMemObject, t->buffer, values);
}

// On a sub-buffer, which is released while the launch may still be waiting.
static void run(client *c, tracked *t) {
  const size_t first = 32 * below(c, 2), items = t->items - first;
  const unsigned addend = (unsigned)below(c, 3);
  const cl_buffer_region region = {first * sizeof(int), items * sizeof(int)};
  cl_int status;
  cl_mem part = clCreateSubBuffer(t->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  OK(status);
  SET_ARGUMENT(c->kernel, 0, cl_mem, part);
  SET_ARGUMENT(c->kernel, 1, cl_uint, addend);
  ENQUEUE(c, clEnqueueNDRangeKernel, c->kernel, 1, NULL, &items, NULL);
  OK(clReleaseMemObject(part));
  for (size_t i = first; i < t->items; i++) t->model[i] = t->model[i] * c->factor + addend;
}

static void run_behind_gate(client *c, tracked *t) {
  cl_event both[] = {make_user_event(), c->last}, event;
  OK(clEnqueueBarrierWithWaitList(c->queue, 2, both, &event));
  follow(c, event);
  run(c, t);
  OK(clSetUserEventStatus(both[0], CL_COMPLETE));
  OK(clReleaseEvent(both[0]));
}

static void fail_a_command(client *c, tracked *t) {
  cl_event gate = make_user_event(), doomed;
  OK(clEnqueueFillBuffer(c->queue, t->buffer, &(int){-1}, sizeof(int), 0, sizeof(int), 1, &gate, &doomed));
  OK(clSetUserEventStatus(gate, -1));
  CHECK_EQ(clWaitForEvents(1, &doomed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  OK(clReleaseEvent(gate));
  OK(clReleaseEvent(doomed));
}

static void make_mistakes(client *c, tracked *t) {
  int value;
  CHECK_EQ(clEnqueueReadBuffer(c->queue, t->buffer, CL_TRUE, SIZE_MAX - below(c, 4), 8, &value, 0, NULL, NULL),
           CL_INVALID_VALUE);
  CHECK_EQ(clSetKernelArg(c->kernel, 0, sizeof(cl_mem), (void *)&c->queue), CL_INVALID_MEM_OBJECT);
  CHECK_EQ(clEnqueueMarkerWithWaitList(c->queue, 1, (cl_event *)&t->buffer, NULL), CL_INVALID_EVENT_WAIT_LIST);
}

static void CL_CALLBACK release_in_callback(cl_event event, cl_int status, void *buffer) {
  CHECK_EQ(status_of(event), status);
  OK(clReleaseMemObject(buffer));
  callbacks_due--;
}

static void add_callback(client *c, tracked *t) {
  callbacks_due++;
  OK(clRetainMemObject(t->buffer));
  OK(clSetEventCallback(c->last, CL_COMPLETE, release_in_callback, t->buffer));
}

static void pass_through_svm(client *c, tracked *t) {
  void *shared = clSVMAlloc(context, 0, t->items * sizeof(int), 0);
  ENQUEUE(c, clEnqueueReadBuffer, t->buffer, CL_FALSE, 0, t->items * sizeof(int), shared);
  ENQUEUE(c, clEnqueueWriteBuffer, t->buffer, CL_FALSE, 0, t->items * sizeof(int), shared);
  ENQUEUE(c, clEnqueueSVMFree, 1, &shared, NULL, NULL);
}

static void change_queue(client *c, tracked *unused) {
  (void)unused;
  if (c->queue) OK(clReleaseCommandQueue(c->queue));
  const bool is_shared = below(c, 2);
  c->queue = is_shared ? shared_queues[below(c, 2)] : make_queue(below(c, 4));  // the two bits of order and profiling
  if (is_shared) OK(clRetainCommandQueue(c->queue));
}

static struct shared_program build_multiplier(unsigned factor) {
  char options[32];
  snprintf(options, sizeof options, "-DFACTOR=%uU", factor);
  const char *source =
      "kernel void k(global uint *a, uint n) { size_t i = get_global_id(0); a[i] = a[i] * FACTOR + n; }";
  return (struct shared_program){build_program(source, options), factor};
}

static void change_kernel(client *c, tracked *unused) {
  (void)unused;
  struct shared_program *slot = &programs[below(c, SHARED_PROGRAMS)], old = {0};
  const struct shared_program new = below(c, 32) ? old : build_multiplier(1 + 2 * (unsigned)below(c, 100));
  if (c->kernel) OK(clReleaseKernel(c->kernel));
  pthread_mutex_lock(&programs_mutex);
  if (new.program) {
    old = *slot;
    *slot = new;
  }
  const struct shared_program chosen = *slot;
  OK(clRetainProgram(chosen.program));
  pthread_mutex_unlock(&programs_mutex);
  c->kernel = kernel_of(chosen.program, NULL);
  c->factor = chosen.factor;
  OK(clReleaseProgram(chosen.program));
  if (old.program) OK(clReleaseProgram(old.program));
}

static void *make_calls(void *argument) {
  static void (*const actions[])(client *, tracked *) = {run,
                                                         run,
                                                         run,
                                                         run,
                                                         fill,
                                                         replace_buffer,
                                                         read_back,
                                                         write_one,
                                                         copy,
                                                         map,
                                                         run_behind_gate,
                                                         fail_a_command,
                                                         make_mistakes,
                                                         add_callback,
                                                         pass_through_svm,
                                                         change_queue,
                                                         change_kernel};
  client *c = argument;
  change_queue(c, NULL);
  change_kernel(c, NULL);
  OK(clEnqueueMarker(c->queue, &c->last));
  for (tracked *t = c->buffers; t < c->buffers + BUFFERS; t++) {
    t->model = malloc(MAX_ITEMS * sizeof *t->model);
    replace_buffer(c, t);
  }
  for (int i = 0; i < CALLS; i++) {
    tracked *t = any_buffer(c);
    actions[below(c, sizeof actions / sizeof *actions)](c, t);
  }
  for (tracked *t = c->buffers; t < c->buffers + BUFFERS; t++) {
    read_back(c, t);
    free(t->model);
    OK(clReleaseMemObject(t->buffer));
  }
  follow(c, NULL);
  OK(clReleaseKernel(c->kernel));
  OK(clReleaseCommandQueue(c->queue));
  return NULL;
}

static void run_clients(cl_uint threads) {
  const char *setting = getenv("RANDOM_CALLS_SEED");
  const unsigned seed = setting ? (unsigned)strtoul(setting, NULL, 10) : 1;
  const holdings before = count_holdings();
  set_up_with_threads(threads);
  shared_queues[0] = queue;
  shared_queues[1] = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (unsigned i = 0; i < SHARED_PROGRAMS; i++) programs[i] = build_multiplier(3 + 2 * i);
  static client clients[CLIENTS];
  for (unsigned i = 0; i < CLIENTS; i++) {
    clients[i] = (client){.seed = seed, .state = seed * CLIENTS + i};
    CHECK_EQ(pthread_create(&clients[i].thread, NULL, make_calls, &clients[i]), 0);
  }
  for (int i = 0; i < CLIENTS; i++) CHECK_EQ(pthread_join(clients[i].thread, NULL), 0);
  for (int i = 0; i < SHARED_PROGRAMS; i++) OK(clReleaseProgram(programs[i].program));
  for (int i = 0; i < 2; i++) OK(clReleaseCommandQueue(shared_queues[i]));
  OK(clReleaseContext(context));
  OK(portablecl_shutdown());
  CHECK_EQ(callbacks_due, 0);
  check_holdings(before, "after the random calls");
}

TEST(random_calls_on_our_threads) { run_clients(4); }

TEST(random_calls_with_no_threads) { run_clients(0); }

TEST(random_calls_on_a_job_system) {
  start_job_system(2);
  run_clients(3);
  stop_job_system();
}

TEST(random_calls_on_a_stalled_job_system) {
  start_job_system(0);
  run_clients(3);
}
