// Aligned memory for buffers, images and whatever else kernels touch.
#ifndef PCL_BASE_STORAGE_H_
#define PCL_BASE_STORAGE_H_

#include <stdbool.h>
#include <stddef.h>

#include "src/base/arena.h"

// All zeros is empty.
typedef struct pcl_storage {
  char *data;  // not initialised
  size_t size;
  void *block;        // what was obtained, at or before `data`
  size_t huge_pages;  // the length of the block, or zero if it is on the heap
} pcl_storage;

// `alignment` is a power of two up to the page size. At least PCL_MAX_ALIGNMENT is given.
bool pcl_storage_allocate(size_t size, size_t alignment, pcl_storage *out);
// Makes the storage at least `size` long, without keeping its contents. On failure it is empty.
bool pcl_storage_reserve(pcl_storage *storage, size_t size);
// Leaves it empty.
void pcl_storage_free(pcl_storage *storage);

// Returns to the system the memory that freed storage has left for reuse.
void pcl_storage_free_spares(void);

#endif  // PCL_BASE_STORAGE_H_
