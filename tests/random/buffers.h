// Real memory for a launch, between pages that fault.
#ifndef PCL_TESTS_RANDOM_BUFFERS_H_
#define PCL_TESTS_RANDOM_BUFFERS_H_

#include "tests/random/memory.h"

typedef enum edge { FRONT, BACK } edge;

// Pages full of junk, between two that cannot be touched.
typedef struct fenced {
  uint8_t *pages, *data;
  size_t page_bytes, size;
} fenced;

// The `size` bytes of `data` touch that edge.
fenced make_fenced(size_t size, edge touching);
void free_fenced(fenced f);

// Just long enough for what the interpreter touched, and filled. It is read-only if the array is.
fenced make_buffer(const program *p, const array *a, const memory *expected, edge touching);

// Prints the first difference. Any two NaNs are equal, and the junk around the buffer must be intact.
bool has_expected_contents(const program *p, const array *a, const memory *expected, fenced buffer);

#endif  // PCL_TESTS_RANDOM_BUFFERS_H_
