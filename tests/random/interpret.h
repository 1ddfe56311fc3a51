// Runs a program one work-item at a time, straight from its tree.
#ifndef PCL_TESTS_RANDOM_INTERPRET_H_
#define PCL_TESTS_RANDOM_INTERPRET_H_

#include "tests/random/memory.h"

// Makes the program well defined as it goes: an operation that is undefined for some work-item gets a guard, and
// whatever races, reads uninitialised memory, splits a group at a barrier or runs too long is removed. Returns the
// final contents of each array, by its number.
const memory *interpret_and_mend(program *p);

#endif  // PCL_TESTS_RANDOM_INTERPRET_H_
