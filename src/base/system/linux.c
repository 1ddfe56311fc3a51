// Linux, with glibc, musl or Android's C library.
#include "src/base/system/posix.h"

#if defined(__linux__)
#include <fcntl.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };  // musl comes without linux/futex.h

uint64_t pcl_now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void pcl_thread_name(const char *name) { prctl(PR_SET_NAME, name); }

void pcl_read_thread_name(char out[PCL_LONGEST_THREAD_NAME]) { prctl(PR_GET_NAME, out); }

void pcl_prefer_huge_pages(void *pages, size_t size) { madvise(pages, size, MADV_HUGEPAGE); }

const char *pcl_environment_variable(const char *name) { return getauxval(AT_SECURE) ? NULL : getenv(name); }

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
#endif
