// Relational functions, for each type. A true scalar is 1 and a true component is -1, as with the operators.
#include "src/compiler/builtins/library/builtin.h"

COMPONENTWISE T bitselect(T a, T b, T mask) {
  return AS(T, (UNSIGNED)(AS(UNSIGNED, a) ^ ((AS(UNSIGNED, a) ^ AS(UNSIGNED, b)) & AS(UNSIGNED, mask))));
}

#define DEFINE_SELECT(width, mask)                                                      \
  BUILTIN VECTOR(width) select(VECTOR(width) a, VECTOR(width) b, JOIN(mask, width) c) { \
    return AS(JOIN(SIGNED, width), c) < (SIGNED)0 ? b : a;                              \
  }
BUILTIN T select(T a, T b, SIGNED c) { return c ? b : a; }
BUILTIN T select(T a, T b, UNSIGNED c) { return c ? b : a; }
EACH_VECTOR_WIDTH(DEFINE_SELECT, SIGNED)
EACH_VECTOR_WIDTH(DEFINE_SELECT, UNSIGNED)

#if IS_FLOATING(T)
#include "src/compiler/builtins/library/real.h"

#define MAGNITUDE(x) __builtin_elementwise_abs(x)
#define DEFINE_TESTS(type, result, bits)                                                                    \
  BUILTIN result isequal(type a, type b) { return a == b; }                                                 \
  BUILTIN result isnotequal(type a, type b) { return a != b; }                                              \
  BUILTIN result isgreater(type a, type b) { return a > b; }                                                \
  BUILTIN result isgreaterequal(type a, type b) { return a >= b; }                                          \
  BUILTIN result isless(type a, type b) { return a < b; }                                                   \
  BUILTIN result islessequal(type a, type b) { return a <= b; }                                             \
  BUILTIN result islessgreater(type a, type b) { return (a < b) | (a > b); }                                \
  BUILTIN result isordered(type a, type b) { return (a == a) & (b == b); }                                  \
  BUILTIN result isunordered(type a, type b) { return (a != a) | (b != b); }                                \
  BUILTIN result isnan(type x) { return x != x; }                                                           \
  BUILTIN result isinf(type x) { return MAGNITUDE(x) == INFINITE; }                                         \
  BUILTIN result isfinite(type x) { return MAGNITUDE(x) < INFINITE; }                                       \
  BUILTIN result isnormal(type x) { return (MAGNITUDE(x) < INFINITE) & (MAGNITUDE(x) >= SMALLEST_NORMAL); } \
  BUILTIN result signbit(type x) { return AS(bits, x) < (SIGNED)0; }
#define DEFINE_VECTOR_TESTS(width, ...) DEFINE_TESTS(VECTOR(width), JOIN(SIGNED, width), JOIN(SIGNED, width))
DEFINE_TESTS(T, int, SIGNED)
EACH_VECTOR_WIDTH(DEFINE_VECTOR_TESTS)

#elif IS_SIGNED(T)
#define DEFINE_REDUCTION(width, name, operator)                    \
  BUILTIN int name(VECTOR(width) x) {                              \
    T result = x[0];                                               \
    UNROLLED_FOR (int i = 1; i < width; i++) result operator x[i]; \
    return result < 0;                                             \
  }
BUILTIN int any(T x) { return x < 0; }
BUILTIN int all(T x) { return x < 0; }
EACH_VECTOR_WIDTH(DEFINE_REDUCTION, any, |=)
EACH_VECTOR_WIDTH(DEFINE_REDUCTION, all, &=)
#endif
