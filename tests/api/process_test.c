// Living in the application's process: its threads, its forks, its floating-point state and its exit.
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/api/fixture.h"

enum { ITEMS = 1 << 18 };

static const char increments[] = "kernel void k(global int *a) { a[get_global_id(0)]++; }";

TEST(threads_start_on_first_need_and_finish_work_unaided) {
  set_up();
  cl_mem buffer = make_buffer(1024 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel(increments, buffer);
  CHECK_EQ(count_threads("portablecl"), 0);
  cl_event event;
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1024}, NULL, 0, NULL, &event));
  await_status(event, CL_COMPLETE);
  CHECK(count_threads("portablecl") >= 1);
  CHECK_EQ(read_int(buffer, 1023), 1);
}

TEST(the_callers_floating_point_state_neither_matters_nor_changes) {
  set_up_with_threads(0);
  cl_mem buffer = make_buffer(3 * sizeof(float), (float[]){1, 1e-10F, 0});
  cl_kernel kernel = build_kernel("kernel void k(global float *a) { a[0] += a[1]; a[1] /= a[2]; }", buffer);
  fesetround(FE_UPWARD);
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  launch(kernel, 1);
  const int bits = read_int(buffer, 0);
  CHECK_EQ(fetestexcept(FE_ALL_EXCEPT), 0);
  fedisableexcept(FE_ALL_EXCEPT);
  CHECK_EQ(bits, 0x3F800000);
  volatile float tiny = 1e-10F;
  CHECK(1 + tiny > 1);
}

static void check_child(void (*run)(void)) {
  const pid_t child = fork();
  if (child == 0) {
    run();
    exit(0);
  }
  int status;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, 0);
}

static cl_kernel shared_kernel;
static cl_event waiting_event;

static void work_in_child(void) {
  CHECK(status_of(waiting_event) < 0);
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  SET_ARGUMENT(shared_kernel, 0, cl_mem, buffer);
  launch(shared_kernel, ITEMS);
  launch(build_kernel(increments, buffer), ITEMS);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 2);
}

TEST(a_forked_child_fails_old_commands_and_runs_new_ones) {
  set_up();
  enum { FORKS = 8, LAUNCHES = 300 };
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  shared_kernel = build_kernel(increments, buffer);
  cl_event gate = make_user_event();
  OK(clEnqueueMarkerWithWaitList(make_queue(0), 1, &gate, &waiting_event));
  for (int i = 0; i < FORKS; i++) {
    for (int n = 0; n < LAUNCHES; n++) launch(shared_kernel, ITEMS);
    check_child(work_in_child);
  }
  CHECK_EQ(status_of(waiting_event), CL_SUBMITTED);
  CHECK_EQ(read_int(buffer, 0), FORKS * LAUNCHES);
}

static void launch_until_tuning_starts(void) {
  set_up();
  shared_kernel = build_kernel(increments, make_buffer(ITEMS * sizeof(int), NULL));
  while (!count_threads("portablecl-tune")) launch(shared_kernel, ITEMS);
}

TEST(exit_is_safe_while_tuning_and_with_work_queued) { check_child(launch_until_tuning_starts); }

TEST(release_is_safe_while_tuning) {
  launch_until_tuning_starts();
  OK(clReleaseKernel(shared_kernel));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  while (count_threads("portablecl-tune")) usleep(1000);
}

enum { CLIENTS = 6, ROUNDS = 400 };
static cl_program shared_program;

// Half of the clients share the one queue.
static void *use_library(void *has_own_queue) {
  cl_command_queue mine = has_own_queue ? make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) : queue;
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  cl_kernel kernel = kernel_of(shared_program, buffer);
  for (int round = 1; round <= ROUNDS; round++) {
    cl_event event;
    int value;
    OK(clEnqueueNDRangeKernel(mine, kernel, 1, NULL, &(size_t){round % 8 ? 100 : ITEMS}, NULL, 0, NULL, &event));
    if (round % 3 == 0) OK(clFinish(mine));
    OK(clEnqueueReadBuffer(mine, buffer, CL_TRUE, 0, sizeof value, &value, 1, &event, NULL));
    OK(clReleaseEvent(event));
    CHECK_EQ(value, round);
  }
  CHECK_EQ(read_int(buffer, ITEMS - 1), ROUNDS / 8);
  return NULL;
}

TEST(many_threads_share_a_program_and_a_queue) {
  set_up();
  shared_program = build_program(increments, NULL);
  pthread_t clients[CLIENTS];
  for (int i = 0; i < CLIENTS; i++) CHECK_EQ(pthread_create(&clients[i], NULL, use_library, i % 2 ? clients : NULL), 0);
  for (int i = 0; i < CLIENTS; i++) CHECK_EQ(pthread_join(clients[i], NULL), 0);
}
