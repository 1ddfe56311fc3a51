// What portablecl.h lets an application supply, and shutting down.
#include <portablecl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/api/jobs.h"
#include "tests/api/resources.h"

enum { ITEMS = 1 << 19 };

static const char increments[] = "kernel void k(global int *a) { a[get_global_id(0)]++; }";

static cl_mem buffer;
static cl_kernel kernel;

static void set_up_kernel(cl_uint threads) {
  set_up_with_threads(threads);
  buffer = make_buffer(ITEMS * sizeof(int), NULL);
  kernel = build_kernel(increments, buffer);
}

static void release_everything(void) {
  OK(clReleaseKernel(kernel));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

static cl_event launch_after(cl_command_queue on, cl_event earlier) {
  cl_event event;
  OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &(size_t){ITEMS}, NULL, earlier != NULL, earlier ? &earlier : NULL,
                            &event));
  return event;
}

TEST(a_job_system_runs_commands_and_compiles_with_no_thread_of_ours) {
  start_job_system(2);
  const holdings before = count_holdings();
  set_up_kernel(3);
  int launches = 0;
  for (; launches < 10 || !background_jobs; launches++) await_status(launch_after(queue, NULL), CL_COMPLETE);
  CHECK_EQ(read_int(buffer, ITEMS - 1), launches);
  CHECK(normal_jobs > 0);
  CHECK_EQ(count_holdings().threads, before.threads);
  CHECK_EQ(count_threads("portablecl"), 0);
}

TEST(commands_wait_for_jobs_of_which_few_are_out) {
  start_job_system(0);
  set_up_kernel(3);
  cl_event last = NULL;
  for (int i = 0; i < 50; i++) last = launch_after(queue, NULL);
  CHECK_EQ(status_of(last), CL_SUBMITTED);
  CHECK(normal_jobs >= 1 && normal_jobs <= 3);
  run_waiting_jobs();
  CHECK_EQ(status_of(last), CL_COMPLETE);
  CHECK_EQ(read_int(buffer, 0), 50);
}

static void *open_gate_late(void *gate) {
  usleep(20000);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  return NULL;
}

TEST(a_stalled_job_system_holds_up_no_wait) {
  start_job_system(0);
  set_up_kernel(3);
  cl_event gate = make_user_event();
  cl_command_queue other = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  launch_after(queue, launch_after(other, launch_after(other, gate)));
  pthread_t opener;
  CHECK_EQ(pthread_create(&opener, NULL, open_gate_late, gate), 0);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 3);
  CHECK_EQ(pthread_join(opener, NULL), 0);
}

static atomic_int finished_jobs;

static void launch_and_wait(void *unused) {
  (void)unused;
  cl_command_queue mine = make_queue(0);
  cl_mem counts = make_buffer(ITEMS * sizeof(int), NULL);
  cl_kernel own = kernel_of(QUERY(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM, cl_program), counts);
  for (int i = 0; i < 5; i++) OK(clEnqueueNDRangeKernel(mine, own, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL));
  OK(clFinish(mine));
  CHECK_EQ(read_int(counts, ITEMS - 1), 5);
  finished_jobs++;
}

TEST(every_thread_of_a_job_system_may_wait_for_commands) {
  start_job_system(2);
  set_up_kernel(2);
  for (int i = 0; i < 8; i++) submit_job(launch_and_wait, NULL);
  stop_job_system();
  CHECK_EQ(finished_jobs, 8);
}

static void run_at_once(void (*job)(void *argument), void *argument, portablecl_priority priority, void *count) {
  (void)priority;
  ++*(int *)count;
  job(argument);
}

TEST(a_job_may_run_inside_its_submission) {
  int jobs = 0;
  OK(portablecl_set_job_system(run_at_once, &jobs));
  set_up_kernel(4);
  for (int i = 0; i < 200; i++) CHECK_EQ(status_of(launch_after(queue, NULL)), CL_COMPLETE);
  CHECK(jobs >= 200);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 200);
}

TEST(with_no_threads_there_are_no_jobs) {
  start_job_system(0);
  set_up_kernel(0);
  for (int i = 0; i < 200; i++) launch(kernel, ITEMS);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 200);
  CHECK_EQ(normal_jobs + background_jobs + count_threads("portablecl"), 0);
}

typedef struct allocator {
  atomic_size_t bytes, calls;
  size_t misalignment;
  bool is_full;
  void *latest;
} allocator;

static void *allocate(size_t size, size_t alignment, void *user_data) {
  allocator *state = user_data;
  CHECK(alignment >= 128 && alignment <= 4096);
  if (state->is_full) return NULL;
  CHECK_EQ(posix_memalign(&state->latest, alignment, size + state->misalignment), 0);
  state->bytes += size;
  state->calls++;
  return (char *)state->latest + state->misalignment;
}

static void deallocate(void *memory, size_t size, void *user_data) {
  allocator *state = user_data;
  state->bytes -= size;
  free((char *)memory - state->misalignment);
}

TEST(the_applications_allocator_serves_buffers_images_and_svm) {
  static allocator state;
  CHECK_EQ(portablecl_set_allocator(allocate, NULL, &state), CL_INVALID_VALUE);
  OK(portablecl_set_allocator(allocate, deallocate, &state));
  set_up_kernel(2);
  CHECK_EQ(state.bytes, ITEMS * sizeof(int));
  launch(kernel, ITEMS);
  OK(clFinish(queue));
  CHECK_EQ(((int *)state.latest)[ITEMS - 1], 1);

  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 64, .image_height = 4};
  cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, &shape, NULL, &error);
  cl_mem borrowed = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof(int), &(int){0}, &error);
  void *shared = clSVMAlloc(context, 0, 100, 4096);
  CHECK(shared == state.latest && (uintptr_t)shared % 4096 == 0);
  CHECK_EQ(state.calls, 3);
  OK(clReleaseMemObject(image));
  OK(clReleaseMemObject(borrowed));
  release_everything();
  OK(portablecl_shutdown());
  CHECK_EQ(state.bytes, 0);
}

TEST(an_allocator_that_fails_or_misaligns_gives_an_error) {
  static allocator state = {.is_full = true, .misalignment = 16};
  OK(portablecl_set_allocator(allocate, deallocate, &state));
  set_up();
  REFUSED(clCreateBuffer(context, 0, 64, NULL, &error), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  CHECK_CONTAINS(cause, "allocator has no memory for 64 bytes");
  CHECK(!clSVMAlloc(context, 0, 64, 0));
  state.is_full = false;
  REFUSED(clCreateBuffer(context, 0, 64, NULL, &error), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  CHECK_CONTAINS(cause, "not aligned to 128 bytes");
  CHECK_EQ(state.bytes, 0);
}

static char logged[PORTABLECL_LOG_INFO + 1][1024];  // the latest of each level
static char errors[4096];

static void note_message(portablecl_log_level level, const char *message, void *user_data) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  CHECK(user_data == logged);
  pthread_mutex_lock(&mutex);
  snprintf(logged[level], sizeof logged[level], "%s", message);
  if (level == PORTABLECL_LOG_ERROR) snprintf(errors + strlen(errors), sizeof errors - strlen(errors), "%s", message);
  pthread_mutex_unlock(&mutex);
}

TEST(the_log_hears_of_errors_with_or_without_a_context) {
  OK(portablecl_set_log(note_message, logged));
  set_up();
  CHECK_STRING(logged[PORTABLECL_LOG_ERROR], "");
  CHECK_EQ(clFinish(NULL), CL_INVALID_COMMAND_QUEUE);
  CHECK_STRING(logged[PORTABLECL_LOG_ERROR], "the handle that should be a command queue is NULL");
  CHECK_EQ(clRetainKernel((cl_kernel)context), CL_INVALID_KERNEL);
  CHECK_STRING(logged[PORTABLECL_LOG_ERROR], "the handle that should be a kernel is a context");
  REFUSED(clCreateBuffer(context, 0, SIZE_MAX, NULL, &error), CL_INVALID_BUFFER_SIZE);
  CHECK_STRING(logged[PORTABLECL_LOG_ERROR], cause);
}

TEST(the_log_hears_of_builds) {
  OK(portablecl_set_log(note_message, logged));
  set_up();
  CHECK_CONTAINS(logged[PORTABLECL_LOG_INFO], "with 4 compute units");
  build_program(increments, NULL);
  CHECK_CONTAINS(logged[PORTABLECL_LOG_INFO], "compiled a program in");
  CHECK_EQ(clBuildProgram(make_program("int f() { return absent; }"), 0, NULL, NULL, NULL, NULL),
           CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(errors, "<source>:1:18: error: use of undeclared identifier 'absent'");
}

TEST(the_log_hears_why_devices_are_missing) {
  OK(portablecl_set_log(note_message, logged));
  OK(portablecl_set_cpu("z80"));
  CHECK_EQ(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_DEVICE_NOT_FOUND);
  CHECK_CONTAINS(logged[PORTABLECL_LOG_ERROR], "PORTABLECL_CPU is \"z80\"");
}

TEST(what_an_application_supplies_is_fixed_at_first_use) {
  set_up();
  CHECK_EQ(portablecl_set_log(note_message, logged), CL_INVALID_OPERATION);
  CHECK_EQ(portablecl_set_allocator(allocate, deallocate, NULL), CL_INVALID_OPERATION);
  CHECK_EQ(portablecl_set_job_system(run_at_once, NULL), CL_INVALID_OPERATION);
}

static void CL_CALLBACK note_end(cl_event event, cl_int status, void *outcome) {
  (void)event;
  *(atomic_int *)outcome = status;
}

TEST(shutdown_finishes_commands_and_leaves_nothing) {
  const holdings before = count_holdings();
  OK(portablecl_shutdown());
  for (cl_uint threads = 4; threads-- > 0;) {
    set_up_kernel(threads);
    while (threads && !count_threads("portablecl-")) launch(kernel, ITEMS);
    atomic_int outcome = CL_QUEUED;
    cl_event last = launch_after(queue, NULL);
    OK(clSetEventCallback(last, CL_COMPLETE, note_end, &outcome));
    OK(clReleaseEvent(last));
    release_everything();
    OK(portablecl_shutdown());
    CHECK_EQ(outcome, CL_COMPLETE);
    check_holdings(before, "after a shutdown");
  }
}

TEST(shutdown_needs_no_job_to_run_and_late_ones_do_nothing) {
  const holdings before = count_holdings();
  start_job_system(0);
  set_up_kernel(2);
  while (!background_jobs) {
    launch(kernel, ITEMS);
    OK(clFinish(queue));
  }
  launch(kernel, ITEMS);
  release_everything();
  OK(portablecl_shutdown());
  run_waiting_jobs();
  check_holdings(before, "after late jobs");
}

TEST(shutdown_with_objects_left_ends_threads_and_keeps_the_objects) {
  const holdings before = count_holdings();
  set_up_kernel(2);
  cl_event gate = make_user_event();
  launch(kernel, ITEMS);
  cl_event held_back = launch_after(queue, gate);
  CHECK_EQ(portablecl_shutdown(), CL_INVALID_OPERATION);
  CHECK_EQ(count_holdings().threads, before.threads);
  CHECK_EQ(portablecl_set_threads(1), CL_INVALID_OPERATION);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  await_status(held_back, CL_COMPLETE);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 2);
}

static void CL_CALLBACK try_shutdown(void *outcome) { **(cl_int **)outcome = portablecl_shutdown(); }

TEST(shutdown_from_a_callback_is_refused) {
  set_up();
  cl_int outcome = CL_SUCCESS;
  cl_event event;
  OK(clEnqueueNativeKernel(queue, try_shutdown, (void *)&(cl_int *){&outcome}, sizeof(void *), 0, NULL, NULL, 0, NULL,
                           &event));
  await_status(event, CL_COMPLETE);
  CHECK_EQ(outcome, CL_INVALID_OPERATION);
}

static pthread_barrier_t turn;

static void *use_library_and_linger(void *unused) {
  set_up_kernel(0);
  launch(kernel, ITEMS);
  release_everything();
  pthread_barrier_wait(&turn);
  pthread_barrier_wait(&turn);
  return unused;
}

TEST(shutdown_frees_what_the_applications_other_threads_used) {
  pthread_t thread;
  CHECK_EQ(pthread_barrier_init(&turn, NULL, 2), 0);
  holdings before = count_holdings();
  CHECK_EQ(pthread_create(&thread, NULL, use_library_and_linger, NULL), 0);
  before.threads++;
  pthread_barrier_wait(&turn);
  OK(portablecl_shutdown());
  check_holdings(before, "while the thread lives");
  pthread_barrier_wait(&turn);
  CHECK_EQ(pthread_join(thread, NULL), 0);
}
