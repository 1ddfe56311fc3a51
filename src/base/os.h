// The operating system's services. Failures are returned, never reported.
#ifndef PCL_BASE_OS_H_
#define PCL_BASE_OS_H_

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Monotonic, and read without a system call.
uint64_t pcl_now_ns(void);

// A thread of ours. It starts in the default floating-point environment, and with every signal blocked but those of
// its own faults. The struct must stay in place until it is joined.
typedef struct pcl_thread {
  void (*run)(void);
  pthread_t handle;
} pcl_thread;

bool pcl_thread_start(pcl_thread *thread, const char *name, void (*run)(void));
void pcl_thread_join(const pcl_thread *thread);
// For the calling thread.
void pcl_thread_name(const char *name);
void pcl_thread_yield(void);
// The shortest sleep. Unlike yielding, it lets threads of a lower priority run.
void pcl_thread_nap(void);

// Sleeps if *word still equals `expected`. May return for no reason.
void pcl_sleep_on(atomic_uint *word, unsigned expected);
// Does not touch *word, which may already be gone.
void pcl_wake(atomic_uint *word, int thread_count);

// Reads the start of a file as a terminated string, which is empty if the file cannot be read.
void pcl_read_file_start(const char *path, char *text, size_t capacity);

// One turn of a spinning loop.
static inline void pcl_spin_pause(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

#endif  // PCL_BASE_OS_H_
