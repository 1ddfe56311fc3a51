// macOS and iOS.
#include "src/base/system/posix.h"

#if defined(__APPLE__)
#include <stdlib.h>
#include <sys/sysctl.h>
#include <time.h>
#include <unistd.h>

#include "src/base/machine.h"
#include "src/base/system/waiting_rooms.h"

// CLOCK_MONOTONIC counts only microseconds here.
uint64_t pcl_now_ns(void) { return clock_gettime_nsec_np(CLOCK_UPTIME_RAW); }

void pcl_thread_name(const char *name) { pthread_setname_np(name); }

void pcl_read_thread_name(char out[PCL_LONGEST_THREAD_NAME]) {
  pthread_getname_np(pthread_self(), out, PCL_LONGEST_THREAD_NAME);
}

void pcl_sleep_on(atomic_uint *word, unsigned expected) { pcl_wait_in_room(word, expected); }

void pcl_wake(atomic_uint *word, int thread_count) {
  (void)thread_count;
  pcl_wake_room(word);
}

void pcl_prefer_huge_pages(void *pages, size_t size) {
  (void)pages;
  (void)size;
}

const char *pcl_environment_variable(const char *name) { return issetugid() ? NULL : getenv(name); }

// Of 32 or 64 bits, or zero if there is none.
static uint64_t figure(const char *name) {
  uint64_t value = 0;
  return sysctlbyname(name, &value, &(size_t){sizeof value}, NULL, 0) == 0 ? value : 0;
}

void pcl_describe_machine(pcl_machine *out) {
  *out = (pcl_machine){.cache_size = figure("hw.perflevel0.l2cachesize"), .memory_size = figure("hw.memsize")};
  if (!out->cache_size) out->cache_size = figure("hw.l2cachesize");
  if (!out->cache_size) out->cache_size = PCL_ASSUMED_CACHE_SIZE;
  sysctlbyname("machdep.cpu.brand_string", out->processor_name, &(size_t){sizeof out->processor_name - 1}, NULL, 0);
}

uint32_t pcl_usable_processors(void) {
  const long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (uint32_t)count : 1;
}
#endif
