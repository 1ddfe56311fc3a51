// Evaluates OpenCL C expressions over arrays of operands.
#ifndef PCL_TESTS_BUILTINS_RUNNING_EXPRESSIONS_H_
#define PCL_TESTS_BUILTINS_RUNNING_EXPRESSIONS_H_

#include "tests/builtins/running/device.h"
#include "tests/builtins/running/numbers.h"

enum { MAX_OPERANDS = 3, MAX_EXPRESSIONS = 32 };

// The expressions see the operands as `a`, `b` and `c`, of the types A, B and C, and their values are converted to R.
// All are vectors of `width`. WIDE(type) names another type of that width.
typedef struct evaluation {
  const number_type *operand_types[MAX_OPERANDS], *result_type;  // NULL after the last operand
  const char *expressions[MAX_EXPRESSIONS];                      // NULL after the last
  const char *options;
  int width;
  size_t count;  // of components; a multiple of every width
  number *operands[MAX_OPERANDS], *results[MAX_EXPRESSIONS];
} evaluation;

// The combinations of edge values, up to half of `count`, and then random numbers. The environment variable
// BUILTIN_TEST_SCALE multiplies the count, for long runs.
void choose_operands(evaluation *e, size_t count);

// Turns denormal floats into zero, where the device may take them for that.
void flush_operands(evaluation *e);

void evaluate(evaluation *e);
void release_evaluation(evaluation *e);

// Each call gives the next of the six widths, so that a table of cases covers them all.
int next_width(void);

// For failure messages: the expression, its operands and its result.
const char *describe(const evaluation *e, size_t expression, size_t index);

#endif  // PCL_TESTS_BUILTINS_RUNNING_EXPRESSIONS_H_
