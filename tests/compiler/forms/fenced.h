// Memory between pages that fault.
#ifndef PCL_TESTS_COMPILER_FORMS_FENCED_H_
#define PCL_TESTS_COMPILER_FORMS_FENCED_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum edge { FRONT, BACK } edge;

// Pages full of junk, between two that cannot be touched.
typedef struct fenced {
  uint8_t *pages, *data;
  size_t page_bytes, size;
} fenced;

// The `size` bytes of `data` touch that edge.
fenced make_fenced(size_t size, edge touching);
void free_fenced(fenced f);

void make_read_only(fenced f);

// Whether the junk on both sides of `data` is as it was.
bool has_intact_margins(fenced f);

#endif  // PCL_TESTS_COMPILER_FORMS_FENCED_H_
