// vload_half and vstore_half, for T = float and double.
#include "src/compiler/builtins/library/builtin.h"

#define ALIGNED_STRIDE(width) (width == 3 ? 4 : width)

#if BITS == 32
#define DEFINE_LOAD(name, width, stride, space)                                    \
  BUILTIN VECTOR(width) name(size_t offset, const space half *p) {                 \
    VECTOR(width) result;                                                          \
    UNROLLED_FOR (int i = 0; i < width; i++) result[i] = (p + offset * stride)[i]; \
    return result;                                                                 \
  }
#define DEFINE_VECTOR_LOADS(width, space)             \
  DEFINE_LOAD(vload_half##width, width, width, space) \
  DEFINE_LOAD(vloada_half##width, width, ALIGNED_STRIDE(width), space)
#define DEFINE_LOADS(space, ...)                                                      \
  BUILTIN float vload_half(size_t offset, const space half *p) { return p[offset]; }  \
  BUILTIN float vloada_half(size_t offset, const space half *p) { return p[offset]; } \
  EACH_VECTOR_WIDTH(DEFINE_VECTOR_LOADS, space)
EACH_SPACE(DEFINE_LOADS)
#endif

#define DEFINE_STORE(name, width, stride, space, rounding)                                               \
  BUILTIN void name(VECTOR(width) data, size_t offset, space half *p) {                                  \
    UNROLLED_FOR (int i = 0; i < width; i++) (p + offset * stride)[i] = convert_half##rounding(data[i]); \
  }
#define DEFINE_VECTOR_STORES(width, space, rounding)                        \
  DEFINE_STORE(vstore_half##width##rounding, width, width, space, rounding) \
  DEFINE_STORE(vstorea_half##width##rounding, width, ALIGNED_STRIDE(width), space, rounding)
#define DEFINE_STORES(space, rounding)                                        \
  BUILTIN void vstore_half##rounding(T data, size_t offset, space half *p) {  \
    p[offset] = convert_half##rounding(data);                                 \
  }                                                                           \
  BUILTIN void vstorea_half##rounding(T data, size_t offset, space half *p) { \
    vstore_half##rounding(data, offset, p);                                   \
  }                                                                           \
  EACH_VECTOR_WIDTH(DEFINE_VECTOR_STORES, space, rounding)
#define DEFINE_ROUNDING(rounding)                                  \
  BUILTIN __attribute__((const)) half convert_half##rounding(T x); \
  EACH_WRITABLE_SPACE(DEFINE_STORES, rounding)

DEFINE_ROUNDING()
DEFINE_ROUNDING(_rte)
DEFINE_ROUNDING(_rtz)
DEFINE_ROUNDING(_rtp)
DEFINE_ROUNDING(_rtn)
