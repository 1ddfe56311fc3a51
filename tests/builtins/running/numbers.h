// OpenCL C's arithmetic types, modelled in `long double`, which holds every value of each.
#ifndef PCL_TESTS_BUILTINS_RUNNING_NUMBERS_H_
#define PCL_TESTS_BUILTINS_RUNNING_NUMBERS_H_

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef long double number;

typedef struct number_type {
  const char *name;
  int bits;
  bool is_signed;
  int precision, max_exponent;  // as in <float.h>; 0 for integers
} number_type;

enum { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE, TYPE_COUNT };
extern const number_type types[TYPE_COUNT];

number lowest_of(const number_type *type);   // finite
number highest_of(const number_type *type);  // finite

number load_number(const number_type *type, const void *array, size_t index);
void store_number(const number_type *type, void *array, size_t index, number value);

// `to_integer` is rintl, truncl, ceill or floorl.
number round_to_floating(const number_type *type, number value, number (*to_integer)(number));

// Infinite if only one is NaN. An infinite `actual` counts as the power of two at which the type overflows.
number ulp_error(const number_type *type, number actual, number exact);

// Tells zeros apart, but not NaNs.
bool is_same_number(number a, number b);

// The same sequence in every run.
uint64_t random_bits(void);
number random_between(number low, number high);

// Limits, zeros and the like. Returns how many there are.
enum { MAX_EDGE_VALUES = 48 };
size_t edge_values(const number_type *type, number out[MAX_EDGE_VALUES]);

// Of any size, but often moderate, or close to where functions and conversions change their behaviour.
number random_number(const number_type *type);

#endif  // PCL_TESTS_BUILTINS_RUNNING_NUMBERS_H_
