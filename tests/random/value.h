// OpenCL C's arithmetic types, and arithmetic on their components.
#ifndef PCL_TESTS_RANDOM_VALUE_H_
#define PCL_TESTS_RANDOM_VALUE_H_

#include <stdbool.h>
#include <stdint.h>

enum { MAX_WIDTH = 8 };

typedef enum scalar { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64 } scalar;

// Vectors have unsigned or floating-point components, so they cannot overflow.
typedef struct type {
  scalar element;
  int width;
} type;

// An integer extended to 64 bits, or the bits of a `double`.
typedef uint64_t component;

typedef enum operation {
  ADD,
  SUBTRACT,
  MULTIPLY,  // of any type
  AND,
  OR,
  XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  MINIMUM,
  MAXIMUM,  // of integers
  DIVIDE,
  REMAINDER,  // of scalar integers
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  EQUAL,
  NOT_EQUAL,  // of scalars, giving an `int`
} operation;

static inline type scalar_type(scalar element) { return (type){element, 1}; }
static inline bool is_float(scalar s) { return s >= F32; }
static inline bool is_signed(scalar s) { return s == I8 || s == I16 || s == I32 || s == I64; }
static inline bool is_same_type(type a, type b) { return a.element == b.element && a.width == b.width; }
int size_of_scalar(scalar s);
int size_of(type t);  // which is also its alignment

double as_double(component value);
component from_integer(scalar s, int64_t value);

// Small numbers, extremes and arbitrary bits, as `entropy` decides.
component interesting_value(scalar s, uint64_t entropy);

// These set *undefined where OpenCL C gives no result, and then return what the guarded form in print.c does.
component operate(operation op, type operands, component a, component b, bool *undefined);
component convert(scalar from, scalar to, component value, bool *undefined);

// Between a component and its bytes in memory.
void encode(scalar s, component value, void *out);
component decode(scalar s, const void *bytes);

#endif  // PCL_TESTS_RANDOM_VALUE_H_
