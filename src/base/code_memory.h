// Memory for generated code. It is never writable and executable at once.
#ifndef PCL_BASE_CODE_MEMORY_H_
#define PCL_BASE_CODE_MEMORY_H_

#include <stdbool.h>
#include <stddef.h>

// Code and writable data may not share a unit of this size.
size_t pcl_code_page_size(void);

// Zeroed, writable pages, or NULL.
void *pcl_code_allocate(size_t size);

// Makes the first `size` bytes read-only and executable. Returns false if the system forbids it.
bool pcl_code_seal(void *memory, size_t size);

void pcl_code_free(void *memory, size_t size);

#endif  // PCL_BASE_CODE_MEMORY_H_
