// What Linux, Android, macOS and iOS have in common.
#include "src/base/system/posix.h"

#if !defined(_WIN32)
#include <fenv.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#if defined(__APPLE__)
#include <xlocale.h>
#endif

#include "src/base/arithmetic.h"

static void *enter_thread(void *argument) {
  const pcl_thread *thread = argument;
  pcl_thread_name(thread->name);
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
  *thread = (pcl_thread){.run = run, .name = name};
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, PCL_THREAD_STACK_SIZE);

  // A thread inherits its creator's mask, and on Linux its name; setting them only from inside would leave a gap.
  char callers_name[PCL_LONGEST_THREAD_NAME] = "";
  pcl_read_thread_name(callers_name);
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

void pcl_thread_yield(void) { sched_yield(); }

void pcl_thread_nap(void) { nanosleep(&(struct timespec){.tv_nsec = 1}, NULL); }

bool pcl_thread_key_create(pcl_thread_key *out, void (*release)(void *value)) {
  return pthread_key_create(out, release) == 0;
}

void pcl_thread_key_delete(pcl_thread_key key) { pthread_key_delete(key); }

bool pcl_thread_key_set(pcl_thread_key key, void *value) { return pthread_setspecific(key, value) == 0; }

void *pcl_thread_key_get(pcl_thread_key key) { return pthread_getspecific(key); }

void pcl_once(pcl_once_flag *flag, void (*run)(void)) { pthread_once(flag, run); }

bool pcl_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
  return pthread_atfork(before, in_parent, in_child) == 0;
}

void *pcl_map_pages(size_t size) {
  void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

void pcl_unmap_pages(void *pages, size_t size) { munmap(pages, size); }

void pcl_format_real(pcl_text *out, const char *format, int width, int precision, double value) {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
  if (!plain) {
    out->truncated = true;
    return;
  }
  const locale_t callers = uselocale(plain);  // for this thread only
  pcl_text_format(out, format, width, precision, value);
  uselocale(callers);
  freelocale(plain);
}
#endif
