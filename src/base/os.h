// The operating system's services. Failures are returned, never reported. The files in system/ provide them; each is
// empty on the systems that it is not for, so a build takes them all.
#ifndef PCL_BASE_OS_H_
#define PCL_BASE_OS_H_

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/text.h"

#if defined(_WIN32)
typedef void *pcl_thread_handle;
typedef unsigned long pcl_thread_key;
typedef void *pcl_once_flag;
#define PCL_ONCE_INIT NULL
#else
#include <pthread.h>
typedef pthread_t pcl_thread_handle;
typedef pthread_key_t pcl_thread_key;
typedef pthread_once_t pcl_once_flag;
#define PCL_ONCE_INIT PTHREAD_ONCE_INIT
#endif

// Monotonic, and read without a system call.
uint64_t pcl_now_ns(void);

// The application's callbacks and native kernels run on our threads, and expect the usual stack.
enum { PCL_THREAD_STACK_SIZE = 8 << 20 };

// A thread of ours. It starts in the default floating-point environment, and with every signal blocked but those of
// its own faults. The struct must stay in place until it is joined.
typedef struct pcl_thread {
  void (*run)(void);
  const char *name;
  pcl_thread_handle handle;
} pcl_thread;

bool pcl_thread_start(pcl_thread *thread, const char *name, void (*run)(void));
void pcl_thread_join(const pcl_thread *thread);
// For the calling thread.
void pcl_thread_name(const char *name);
void pcl_thread_yield(void);
// The shortest sleep. Unlike yielding, it lets threads of a lower priority run.
void pcl_thread_nap(void);

// A pointer for each thread. `release` gets those that are not NULL as their threads end, and on Windows also when the
// key is deleted.
bool pcl_thread_key_create(pcl_thread_key *out, void (*release)(void *value));
void pcl_thread_key_delete(pcl_thread_key key);
bool pcl_thread_key_set(pcl_thread_key key, void *value);
void *pcl_thread_key_get(pcl_thread_key key);

void pcl_once(pcl_once_flag *flag, void (*run)(void));

// As pthread_atfork. The C library drops the handlers when our module is unloaded.
bool pcl_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

// Sleeps if *word still equals `expected`. May return for no reason.
void pcl_sleep_on(atomic_uint *word, unsigned expected);
// Does not touch *word, which may already be gone.
void pcl_wake(atomic_uint *word, int thread_count);

// Writable pages, or NULL.
void *pcl_map_pages(size_t size);
void pcl_unmap_pages(void *pages, size_t size);
// If the system refuses, small pages serve.
void pcl_prefer_huge_pages(void *pages, size_t size);

// NULL if it is unset, or if the process has more privileges than whoever set it.
const char *pcl_environment_variable(const char *name);

// Appends a printf conversion of the form "%*.*f", with a point whatever the locale.
void pcl_format_real(pcl_text *out, const char *format, int width, int precision, double value);

#if defined(__linux__)
// Reads the start of a file as a terminated string, which is empty if the file cannot be read.
void pcl_read_file_start(const char *path, char *text, size_t capacity);
#endif

// One turn of a spinning loop.
#if defined(__x86_64__)
static inline void pcl_spin_pause(void) { __builtin_ia32_pause(); }
#elif defined(__aarch64__) || (defined(__arm__) && __ARM_ARCH >= 7)
static inline void pcl_spin_pause(void) { __asm__ volatile("yield"); }
#else
static inline void pcl_spin_pause(void) {}
#endif

#endif  // PCL_BASE_OS_H_
