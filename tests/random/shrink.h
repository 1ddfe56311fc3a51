// Reduces a failing program.
#ifndef PCL_TESTS_RANDOM_SHRINK_H_
#define PCL_TESTS_RANDOM_SHRINK_H_

#include "tests/random/program.h"

// Keeps each simplification after which `still_fails`, which must leave the program as it is.
void shrink(program *p, bool (*still_fails)(program *p));

#endif  // PCL_TESTS_RANDOM_SHRINK_H_
