// Compiles and runs a program, and compares its buffers with the interpreter's.
#ifndef PCL_TESTS_RANDOM_CHECK_H_
#define PCL_TESTS_RANDOM_CHECK_H_

#include "tests/random/program.h"

// Each returns false after printing what is wrong, unless the fault ends the process first. They mend the program.

// Sets *current before each form. Without `every_level`, the forms take turns at the machine's levels.
bool check_every_form(program *p, bool every_level, form *current);
bool check_form(program *p, form f);

// Favours tuned forms, and the levels that most machines run at.
form form_for_seed(uint64_t seed);

#endif  // PCL_TESTS_RANDOM_CHECK_H_
