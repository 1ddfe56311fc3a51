// The library's one allocator.
#ifndef PCL_BASE_MEMORY_H_
#define PCL_BASE_MEMORY_H_

#include <stddef.h>

// Returns zeroed memory for `count` elements, or NULL, also when the product overflows.
void *pcl_allocate(size_t count, size_t size);

// As realloc: on failure, returns NULL and leaves `memory` as it was.
void *pcl_reallocate(void *memory, size_t size);

// A copy of `size` bytes, or NULL.
void *pcl_duplicate(const void *data, size_t size);

void pcl_free(const void *memory);

#endif  // PCL_BASE_MEMORY_H_
