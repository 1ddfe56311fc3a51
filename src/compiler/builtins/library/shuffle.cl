// shuffle and shuffle2, for each type.
#include "src/compiler/builtins/library/builtin.h"

#define DEFINE(from, to)                                                                 \
  BUILTIN VECTOR(to) shuffle(VECTOR(from) x, JOIN(UNSIGNED, to) mask) {                  \
    VECTOR(to) result;                                                                   \
    UNROLLED_FOR (int i = 0; i < to; i++) result[i] = x[mask[i] & (from - 1)];           \
    return result;                                                                       \
  }                                                                                      \
  BUILTIN VECTOR(to) shuffle2(VECTOR(from) x, VECTOR(from) y, JOIN(UNSIGNED, to) mask) { \
    return (mask & (UNSIGNED)from) != (UNSIGNED)0 ? shuffle(y, mask) : shuffle(x, mask); \
  }
#define DEFINE_FROM(from) DEFINE(from, 2) DEFINE(from, 4) DEFINE(from, 8) DEFINE(from, 16)

DEFINE_FROM(2)
DEFINE_FROM(4)
DEFINE_FROM(8)
DEFINE_FROM(16)
