// Living in the application's process: its threads, its forks, its floating-point state and its exit.
#include <fenv.h>
#include <glob.h>
#include <locale.h>
#include <portablecl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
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

static void flush_denormals_and_unmask_exceptions(void) {
  enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };
  fesetround(FE_TOWARDZERO);
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO);
}

// The threads start, and all code is compiled, after the state has been changed.
TEST(denormals_and_rounding_are_right_on_every_thread_and_in_tuned_code) {
  flush_denormals_and_unmask_exceptions();
  const unsigned before = __builtin_ia32_stmxcsr();
  set_up();
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global uint *a, float one) {\n"
      "  float denormal = 0x1p-140f * one * 2, third = one / 3, infinity = one / (one - 1);\n"
      "  a[get_global_id(0)] += as_uint(denormal) == 0x400 && as_uint(third) == 0x3EAAAAAB && isinf(infinity) &&\n"
      "                         as_uint(0.1f) == 0x3DCCCCCD && as_uint(sqrt(5.0f)) == 0x400F1BBD;\n"
      "}",
      buffer);
  SET_ARGUMENT(kernel, 1, cl_uint, 0x3F800000);
  int launches = 0;
  for (; !count_threads("portablecl-idle"); launches++) {
    launch(kernel, ITEMS);
    OK(clFinish(queue));
  }
  launch(kernel, ITEMS);
  static int counts[ITEMS];
  read_buffer(buffer, sizeof counts, counts);
  for (int i = 0; i < ITEMS; i++) CHECK_EQ(counts[i], launches + 1);
  CHECK_EQ(__builtin_ia32_stmxcsr(), before);
  CHECK(fegetround() == FE_TOWARDZERO && fegetexcept() == FE_ALL_EXCEPT && !fetestexcept(FE_ALL_EXCEPT));
}

static const char *output_of(const char *source) {
  const int capture = memfd_create("stdout", 0), original = dup(STDOUT_FILENO);
  CHECK(capture >= 0 && fflush(stdout) == 0 && dup2(capture, STDOUT_FILENO) >= 0);
  launch(build_kernel(source, NULL), 1);
  OK(clFinish(queue));
  static char text[256];
  CHECK(original >= 0 && dup2(original, STDOUT_FILENO) >= 0);
  const ssize_t size = pread(capture, text, sizeof text - 1, 0);
  CHECK(size >= 0);
  text[size] = '\0';
  return text;
}

TEST(the_callers_rounding_mode_does_not_reach_printf) {
  set_up_with_threads(0);
  flush_denormals_and_unmask_exceptions();
  CHECK_STRING(output_of("kernel void k(void) { volatile float one = 1;\n"
                         "  printf(\"%.1f %g \", 0.19f, 0x1p-149f); printf(\"%x\", as_uint(one / 3)); }"),
               "0.2 1.4013e-45 3eaaaaab");
  CHECK(fegetround() == FE_TOWARDZERO && !fetestexcept(FE_ALL_EXCEPT));
}

TEST(a_decimal_comma_changes_neither_literals_nor_printf) {
  CHECK(setenv("LOCPATH", "tests/api/locales", true) == 0 && setlocale(LC_NUMERIC, "de_DE"));
  set_up_with_threads(0);
  CHECK_STRING(output_of("kernel void k(void) { printf(\"%.2f %.1v2hlf\", 1.25f + 0.5, (float2)(1.5f, 2.5f)); }"),
               "1.75 1.5,2.5");
  char text[8];
  snprintf(text, sizeof text, "%.1f", 0.5);
  CHECK_STRING(text, "0,5");
}

TEST(printing_a_number_as_a_string_prints_nothing) {
  set_up();
  CHECK_STRING(output_of("kernel void k(void) { printf(\"%d\", printf(\"%s %d\", 42, \"swapped\")); }"), "-1");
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

// GCC's sanitizers can leave their own locks held in the child of a process with threads.
#ifndef PCL_SANITIZED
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

static atomic_bool has_forked_enough;

static void *build_until_told(void *unused) {
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  while (!has_forked_enough) {
    cl_kernel kernel = build_kernel(increments, buffer);
    launch(kernel, ITEMS);
    OK(clReleaseKernel(kernel));
    OK(clFinish(queue));
  }
  return unused;
}

static void work_and_shut_down_in_child(void) {
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  launch(build_kernel(increments, buffer), ITEMS);
  CHECK_EQ(read_int(buffer, ITEMS - 1), 1);
  CHECK_EQ(portablecl_shutdown(), CL_INVALID_OPERATION);
  CHECK_EQ(count_threads("portablecl"), 0);
}

TEST(a_child_works_though_another_thread_was_compiling) {
  set_up();
  pthread_t builder;
  CHECK_EQ(pthread_create(&builder, NULL, build_until_told, NULL), 0);
  for (int i = 0; i < 8; i++) check_child(work_and_shut_down_in_child);
  has_forked_enough = true;
  CHECK_EQ(pthread_join(builder, NULL), 0);
}
#endif

static void launch_until_tuning_starts(void) {
  set_up();
  shared_kernel = build_kernel(increments, make_buffer(ITEMS * sizeof(int), NULL));
  while (!count_threads("portablecl-")) launch(shared_kernel, ITEMS);
}

TEST(exit_is_safe_while_tuning_and_with_work_queued) { check_child(launch_until_tuning_starts); }

TEST(release_is_safe_while_tuning) {
  launch_until_tuning_starts();
  OK(clReleaseKernel(shared_kernel));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  while (count_threads("portablecl-tune")) usleep(1000);
}

typedef struct thread_facts {
  int count, awake;
  unsigned long long blocked_in_all, blocked_in_any, switches;
} thread_facts;

// Of the library's threads.
static thread_facts survey_threads(void) {
  thread_facts facts = {.blocked_in_all = ~0ULL};
  glob_t paths;
  CHECK_EQ(glob("/proc/self/task/*/status", 0, NULL, &paths), 0);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    char text[8192] = "";
    FILE *file = fopen(paths.gl_pathv[i], "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    if (!strstr(text, "Name:\tportablecl")) continue;
    const unsigned long long blocked = strtoull(strstr(text, "SigBlk:") + strlen("SigBlk:"), NULL, 16);
    facts.count++;
    facts.awake += !strstr(text, "State:\tS");
    facts.blocked_in_all &= blocked;
    facts.blocked_in_any |= blocked;
    for (const char *at = text; (at = strstr(at, "ctxt_switches:"));)
      facts.switches += strtoull(at += strlen("ctxt_switches:"), NULL, 10);
  }
  globfree(&paths);
  return facts;
}

// A thread that polled or spun would never be found asleep twice with no switch in between.
static thread_facts await_idleness(void) {
  for (int attempt = 0; attempt < 300; attempt++) {
    const thread_facts before = survey_threads();
    usleep(200 * 1000);
    const thread_facts after = survey_threads();
    if (!before.awake && !after.awake && before.switches == after.switches) return after;
  }
  FAIL("the threads never came to rest");
}

static void *do_nothing(void *unused) { return unused; }

TEST(idle_threads_sleep_with_all_signals_blocked_but_those_of_faults) {
  // ThreadSanitizer starts a polling thread with the process's first, and that must not inherit our name.
  pthread_t first;
  CHECK(pthread_create(&first, NULL, do_nothing, NULL) == 0 && pthread_join(first, NULL) == 0);
  launch_until_tuning_starts();
  OK(clFinish(queue));
  const thread_facts facts = await_idleness();
  CHECK(facts.count >= 2);
  char name[16];
  CHECK(pthread_getname_np(pthread_self(), name, sizeof name) == 0 && !strstr(name, "portablecl"));
  sigset_t faults;
  sigemptyset(&faults);
  const int numbers[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP, SIGKILL, SIGSTOP};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaddset(&faults, numbers[i]);
  for (int number = 1; number <= SIGRTMAX; number = number == SIGSYS ? SIGRTMIN : number + 1) {
    const bool is_fault = sigismember(&faults, number);
    CHECK_MESSAGE(((is_fault ? facts.blocked_in_any : ~facts.blocked_in_all) >> (number - 1) & 1) == 0, "signal %d",
                  number);
  }
  sigset_t mine;
  CHECK(pthread_sigmask(SIG_BLOCK, NULL, &mine) == 0 && !sigismember(&mine, SIGINT));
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
