// The prelink hides this file's definitions of standard names, so they serve LLVM alone.
#include "src/compiler/llvm/lifetime.h"

#include <llvm-c/Support.h>
#include <pthread.h>

typedef void (*constructor)(void);
extern const constructor llvm_constructors_begin[], llvm_constructors_end[];  // from merge.ld
void start_back_ends(void);                                                   // from prelink.bzl

// These steps take quadratic time until a function counts as huge, which by default is long after it has begun to hurt.
static const char *const options[] = {"portablecl", "-cgpp-huge-func=100", "-huge-size-for-split=200",
                                      "-grow-region-complexity-budget=1000"};

_Thread_local unsigned pcl_llvm_critical_depth;

void pcl_start_llvm(void) {
  pcl_llvm_critical_depth++;
  for (const constructor *run = llvm_constructors_begin; run < llvm_constructors_end; run++) (*run)();
  start_back_ends();
  LLVMParseCommandLineOptions(sizeof options / sizeof *options, options, "");
  pcl_llvm_critical_depth--;
}

// LLVM's destructors are dropped, as the application may still compile from an exit handler of its own.
int ignore_destructor(void) __asm__("__cxa_atexit");
int ignore_destructor(void) { return 0; }
int ignore_exit_handler(void) __asm__("atexit");
int ignore_exit_handler(void) { return 0; }

// The prelink wraps each function that has a __wrap_ here.
// NOLINTBEGIN(bugprone-reserved-identifier)
#define COUNT_CALLS(name, change)                  \
  int __real_##name(void *lock);                   \
  int __wrap_##name(void *lock) {                  \
    pcl_llvm_critical_depth += (unsigned)(change); \
    return __real_##name(lock);                    \
  }
COUNT_CALLS(pthread_mutex_lock, 1)
COUNT_CALLS(pthread_mutex_unlock, -1)
COUNT_CALLS(pthread_rwlock_rdlock, 1)
COUNT_CALLS(pthread_rwlock_wrlock, 1)
COUNT_CALLS(pthread_rwlock_unlock, -1)

int __real_pthread_once(pthread_once_t *once, void (*run)(void));
int __wrap_pthread_once(pthread_once_t *once, void (*run)(void)) {
  pcl_llvm_critical_depth++;
  const int status = __real_pthread_once(once, run);
  pcl_llvm_critical_depth--;
  return status;
}

int __real___cxa_guard_acquire(void *guard);
int __wrap___cxa_guard_acquire(void *guard) {
  const int must_initialise = __real___cxa_guard_acquire(guard);
  pcl_llvm_critical_depth += must_initialise != 0;
  return must_initialise;
}

void __real___cxa_guard_release(void *guard);
void __wrap___cxa_guard_release(void *guard) {
  pcl_llvm_critical_depth--;
  __real___cxa_guard_release(guard);
}

// From heap.c. Nothing catches an exception, so one would end the process.
_Noreturn void pcl_llvm_abort(void);
_Bool pcl_llvm_is_stack_nearly_exhausted(void);
void __wrap_abort(void) { pcl_llvm_abort(); }
void __wrap_exit(void) { pcl_llvm_abort(); }
void __wrap___cxa_throw(void) { pcl_llvm_abort(); }
_Bool __wrap__ZN5clang22isStackNearlyExhaustedEv(void) { return pcl_llvm_is_stack_nearly_exhausted(); }
// NOLINTEND(bugprone-reserved-identifier)
