// The atomics of OpenCL 1 and its extensions, for the 32- and 64-bit integers. They imply no ordering.
#include "src/compiler/builtins/library/builtin.h"

#define DEFINE_OPERATION(name, builtin, space) \
  BUILTIN T name(volatile space T *p, T value) { return builtin((space T *)p, value, __ATOMIC_RELAXED); }
#define DEFINE(prefix, space)                                                                               \
  DEFINE_OPERATION(prefix##_add, __atomic_fetch_add, space)                                                 \
  DEFINE_OPERATION(prefix##_sub, __atomic_fetch_sub, space)                                                 \
  DEFINE_OPERATION(prefix##_min, __atomic_fetch_min, space)                                                 \
  DEFINE_OPERATION(prefix##_max, __atomic_fetch_max, space)                                                 \
  DEFINE_OPERATION(prefix##_and, __atomic_fetch_and, space)                                                 \
  DEFINE_OPERATION(prefix##_or, __atomic_fetch_or, space)                                                   \
  DEFINE_OPERATION(prefix##_xor, __atomic_fetch_xor, space)                                                 \
  DEFINE_OPERATION(prefix##_xchg, __atomic_exchange_n, space)                                               \
  BUILTIN T prefix##_inc(volatile space T *p) { return prefix##_add(p, (T)1); }                             \
  BUILTIN T prefix##_dec(volatile space T *p) { return prefix##_sub(p, (T)1); }                             \
  BUILTIN T prefix##_cmpxchg(volatile space T *p, T expected, T value) {                                    \
    __atomic_compare_exchange_n((space T *)p, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                                        \
  }

DEFINE(atom, global)
DEFINE(atom, local)
#if BITS == 32
DEFINE(atomic, global)
DEFINE(atomic, local)
DEFINE(atomic, generic)
#endif

#if BITS == 32 && IS_SIGNED(T)
#define DEFINE_FLOAT_EXCHANGE(space)                                      \
  BUILTIN float atomic_xchg(volatile space float *p, float value) {       \
    return as_float(atomic_xchg((volatile space int *)p, as_int(value))); \
  }
DEFINE_FLOAT_EXCHANGE(global)
DEFINE_FLOAT_EXCHANGE(local)
DEFINE_FLOAT_EXCHANGE(generic)
#endif
