// A program as OpenCL C.
#ifndef PCL_TESTS_RANDOM_PRINT_H_
#define PCL_TESTS_RANDOM_PRINT_H_

#include "tests/random/program.h"

// Declares only what is used. Arrays are named `a` and their number, and variables `v` and theirs. A comment at the
// top gives the launch.
const char *print_program(const program *source);

#endif  // PCL_TESTS_RANDOM_PRINT_H_
