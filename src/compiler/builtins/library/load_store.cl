// vload and vstore, for each type. They go element by element, as the vectoriser would make them anyway.
#include "src/compiler/builtins/library/builtin.h"

#define DEFINE_LOAD(width, space)                                                 \
  BUILTIN VECTOR(width) vload##width(size_t offset, const space T *p) {           \
    VECTOR(width) result;                                                         \
    UNROLLED_FOR (int i = 0; i < width; i++) result[i] = (p + offset * width)[i]; \
    return result;                                                                \
  }
#define DEFINE_STORE(width, space)                                              \
  BUILTIN void vstore##width(VECTOR(width) data, size_t offset, space T *p) {   \
    UNROLLED_FOR (int i = 0; i < width; i++) (p + offset * width)[i] = data[i]; \
  }
#define DEFINE_WIDTHS(space, define) EACH_VECTOR_WIDTH(define, space)

EACH_SPACE(DEFINE_WIDTHS, DEFINE_LOAD)
EACH_WRITABLE_SPACE(DEFINE_WIDTHS, DEFINE_STORE)
