// Asynchronous copies and prefetch, for each type. Each work-item copies its share at once, and waiting is a barrier.
#include "src/compiler/builtins/library/work_item.h"

// `unit` has the size of `type`, padding included.
#define DEFINE_COPY(type, unit, to_space, from_space, to_stride, from_stride)                                          \
  BUILTIN event_t async_work_group_strided_copy(to_space type *to, const from_space type *from, size_t count,          \
                                                size_t stride, event_t event) {                                        \
    for (size_t i = index_in_group(); i < count; i += group_size())                                                    \
      ((to_space unit *)to)[i * to_stride] = ((const from_space unit *)from)[i * from_stride];                         \
    return event;                                                                                                      \
  }                                                                                                                    \
  BUILTIN event_t async_work_group_copy(to_space type *to, const from_space type *from, size_t count, event_t event) { \
    const size_t element_count = count * (sizeof(type) / sizeof(T));                                                   \
    return async_work_group_strided_copy((to_space T *)to, (const from_space T *)from, element_count, 1, event);       \
  }
#define DEFINE(type, unit)                          \
  DEFINE_COPY(type, unit, local, global, 1, stride) \
  DEFINE_COPY(type, unit, global, local, stride, 1) \
  BUILTIN void prefetch(const global type *p, size_t count) {}

DEFINE(T, T)
DEFINE(VECTOR(2), VECTOR(2))
DEFINE(VECTOR(3), VECTOR(4))
DEFINE(VECTOR(4), VECTOR(4))
DEFINE(VECTOR(8), VECTOR(8))
DEFINE(VECTOR(16), VECTOR(16))
