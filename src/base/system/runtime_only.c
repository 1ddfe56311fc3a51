// The compiler runs only on Linux. Elsewhere nothing is cached, no header is read and no large stack is made.
#include "src/base/cache.h"

#if !defined(__linux__)
#include <errno.h>

#include "src/base/file.h"
#include "src/base/large_stack.h"

bool pcl_cache_configure(pcl_text *log) {
  (void)log;
  return true;
}

bool pcl_cache_is_on(void) { return false; }

pcl_bytes pcl_cache_find(pcl_digest key) {
  (void)key;
  return (pcl_bytes){0};
}

void pcl_cache_store(pcl_digest key, const pcl_text *record) {
  (void)key;
  (void)record;
}

pcl_file pcl_read_file(const char *path) {
  (void)path;
  return (pcl_file){.error = ENOENT};
}

void pcl_free_spare_stack(void) {}
#endif
