#include "src/base/memory.h"

#include <stdlib.h>

void *pcl_allocate(size_t count, size_t size) { return calloc(count ? count : 1, size ? size : 1); }

void *pcl_reallocate(void *memory, size_t size) { return realloc(memory, size ? size : 1); }

void pcl_free(const void *memory) { free((void *)memory); }
