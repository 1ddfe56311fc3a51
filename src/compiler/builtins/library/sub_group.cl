// Sub-group collectives, for each type. A sub-group is one work-item. That makes them right under any control flow and
// at any vector width, and leaves the lanes to the vectoriser.
#include "src/compiler/builtins/library/builtin.h"

#define DEFINE_NON_UNIFORM(name, value, identity)                                 \
  BUILTIN T sub_group_non_uniform_reduce_##name(T x) { return value; }            \
  BUILTIN T sub_group_non_uniform_scan_inclusive_##name(T x) { return value; }    \
  BUILTIN T sub_group_non_uniform_scan_exclusive_##name(T x) { return identity; } \
  BUILTIN T sub_group_clustered_reduce_##name(T x, uint cluster_size) { return value; }
#define DEFINE(name, identity)                                        \
  BUILTIN T sub_group_reduce_##name(T x) { return x; }                \
  BUILTIN T sub_group_scan_inclusive_##name(T x) { return x; }        \
  BUILTIN T sub_group_scan_exclusive_##name(T x) { return identity; } \
  DEFINE_NON_UNIFORM(name, x, identity)

DEFINE(add, 0)
DEFINE(min, HIGHEST(T))
DEFINE(max, LOWEST(T))
DEFINE_NON_UNIFORM(mul, x, 1)

#if !IS_FLOATING(T)
DEFINE_NON_UNIFORM(and, x, ~0)
DEFINE_NON_UNIFORM(or, x, 0)
DEFINE_NON_UNIFORM(xor, x, 0)
#endif

#if BITS == 32 && IS_SIGNED(T) && !IS_FLOATING(T)
DEFINE_NON_UNIFORM(logical_and, x != 0, 1)
DEFINE_NON_UNIFORM(logical_or, x != 0, 0)
DEFINE_NON_UNIFORM(logical_xor, x != 0, 0)
#endif

BUILTIN int sub_group_non_uniform_all_equal(T x) { return !__builtin_isnan((float)x); }

COMPONENTWISE T sub_group_broadcast(T x, uint index) { return x; }
COMPONENTWISE T sub_group_non_uniform_broadcast(T x, uint index) { return x; }
COMPONENTWISE T sub_group_broadcast_first(T x) { return x; }
BUILTIN T sub_group_shuffle(T x, uint index) { return x; }
BUILTIN T sub_group_shuffle_xor(T x, uint mask) { return x; }
BUILTIN T sub_group_shuffle_up(T x, uint delta) { return x; }
BUILTIN T sub_group_shuffle_down(T x, uint delta) { return x; }
BUILTIN T sub_group_rotate(T x, int delta) { return x; }
BUILTIN T sub_group_clustered_rotate(T x, int delta, uint cluster_size) { return x; }
