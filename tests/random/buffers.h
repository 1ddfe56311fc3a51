// A program's buffers in real memory.
#ifndef PCL_TESTS_RANDOM_BUFFERS_H_
#define PCL_TESTS_RANDOM_BUFFERS_H_

#include "tests/compiler/forms/fenced.h"
#include "tests/random/memory.h"

// Writes the first elements of the array as they are before the launch.
void fill_initially(const program *p, const array *a, int element_count, uint8_t *out);

// Just long enough for what the interpreter touched, and filled. It is read-only if the array is.
fenced make_buffer(const program *p, const array *a, const memory *expected, edge touching);

// Prints the first difference. Any two NaNs are equal, and the junk around the buffer must be intact.
bool has_expected_contents(const program *p, const array *a, const memory *expected, fenced buffer);

#endif  // PCL_TESTS_RANDOM_BUFFERS_H_
