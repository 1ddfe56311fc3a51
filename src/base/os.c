#include "src/base/os.h"

#include <fcntl.h>
#include <fenv.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "src/base/arithmetic.h"

// The application's callbacks and native kernels run on our threads, and expect the usual stack.
enum { STACK_SIZE = 8 << 20 };

uint64_t pcl_now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void *enter_thread(void *argument) {
  const pcl_thread *thread = argument;
  fesetenv(FE_DFL_ENV);
  thread->run();
  return NULL;
}

// Blocking the signal of a fault would not stop it, only keep it from the application's crash handler.
static void list_blocked_signals(sigset_t *out) {
  static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
  sigfillset(out);
  for (size_t i = 0; i < PCL_COUNT_OF(faults); i++) sigdelset(out, faults[i]);
}

bool pcl_thread_start(pcl_thread *thread, const char *name, void (*run)(void)) {
  *thread = (pcl_thread){.run = run};
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);

  // A thread inherits its creator's mask and name; setting them from inside would leave a gap.
  char callers_name[16] = "";
  pthread_getname_np(pthread_self(), callers_name, sizeof callers_name);
  pcl_thread_name(name);
  sigset_t blocked, callers;
  list_blocked_signals(&blocked);
  pthread_sigmask(SIG_SETMASK, &blocked, &callers);
  const bool started = pthread_create(&thread->handle, &attributes, enter_thread, thread) == 0;
  pthread_sigmask(SIG_SETMASK, &callers, NULL);
  pcl_thread_name(callers_name);
  pthread_attr_destroy(&attributes);
  return started;
}

void pcl_thread_join(const pcl_thread *thread) { pthread_join(thread->handle, NULL); }

void pcl_thread_name(const char *name) { pthread_setname_np(pthread_self(), name); }

void pcl_thread_yield(void) { sched_yield(); }

void pcl_thread_nap(void) { nanosleep(&(struct timespec){.tv_nsec = 1}, NULL); }

void pcl_sleep_on(atomic_uint *word, unsigned expected) {
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, NULL, NULL, 0);
}

void pcl_wake(atomic_uint *word, int thread_count) {
  syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, thread_count, NULL, NULL, 0);
}

void pcl_read_file_start(const char *path, char *text, size_t capacity) {
  text[0] = '\0';
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  size_t size = 0;
  for (ssize_t got; size + 1 < capacity && (got = read(file, text + size, capacity - 1 - size)) > 0;)
    size += (size_t)got;
  text[size] = '\0';
  close(file);
}
