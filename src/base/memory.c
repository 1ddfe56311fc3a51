#include "src/base/memory.h"

#include <stdlib.h>
#include <string.h>

void *pcl_allocate(size_t count, size_t size) { return calloc(count ? count : 1, size ? size : 1); }

void *pcl_reallocate(void *memory, size_t size) { return realloc(memory, size ? size : 1); }

void *pcl_duplicate(const void *data, size_t size) {
  void *copy = pcl_reallocate(NULL, size);
  return copy && size ? memcpy(copy, data, size) : copy;
}

void pcl_free(const void *memory) { free((void *)memory); }
