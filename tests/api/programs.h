// Shorthand for linking and running programs, and for their binaries.
#ifndef PCL_TESTS_API_PROGRAMS_H_
#define PCL_TESTS_API_PROGRAMS_H_

#include "tests/api/fixture.h"

// What one work-item of the kernel "k" stores in its buffer.
int result_of(cl_program program);

// These set `error`.
cl_program link_programs(const char *options, cl_uint count, const cl_program *inputs);
cl_program from_binary(const unsigned char *binary, size_t size);

// The caller frees it.
unsigned char *binary_of(cl_program program, size_t *out_size);

#endif  // PCL_TESTS_API_PROGRAMS_H_
