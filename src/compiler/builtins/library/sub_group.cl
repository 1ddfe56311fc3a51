// Sub-group collectives, for each type. Idle lanes stand in with the identity, so the uniform and the non-uniform
// functions are the same. None may branch: that would take the idle lanes out again.
#include "src/compiler/builtins/library/sub_group.h"

#if BITS == 64
#define FOR_WORDS(name) name##_64
#else
#define FOR_WORDS(name) name##_32
#endif

HELPER T from_lane(T x, uint lane) {
  return AS(T, (UNSIGNED)FOR_WORDS(shuffle)(AS(UNSIGNED, x), lane % PCL_SUB_GROUP_SIZE));
}

HELPER T fill_idle(T x, T filling) {
  return AS(T, (UNSIGNED)FOR_WORDS(fill_idle)(AS(UNSIGNED, x), AS(UNSIGNED, filling)));
}

typedef enum operation { ADD, MULTIPLY, MINIMUM, MAXIMUM, AND, OR, XOR } operation;

HELPER T identity(operation op) {
  return op == MULTIPLY ? 1 : op == MINIMUM ? HIGHEST(T) : op == MAXIMUM ? LOWEST(T) : op == AND ? (T)~0 : 0;
}

HELPER T combine(operation op, T a, T b) {
#if IS_FLOATING(T)
  if (op == MINIMUM) return __builtin_elementwise_minnum(a, b);
  if (op == MAXIMUM) return __builtin_elementwise_maxnum(a, b);
  return op == ADD ? a + b : a * b;
#else
  if (op == ADD) return (ulong)a + b;
  if (op == MULTIPLY) return (ulong)a * b;
  return op == MINIMUM ? MIN(a, b) : op == MAXIMUM ? MAX(a, b) : op == AND ? a & b : op == OR ? a | b : a ^ b;
#endif
}

// What leaves every value as it is, even -0 and NaN.
HELPER T neutral(operation op) {
#if IS_FLOATING(T)
  if (op != MULTIPLY) return op == ADD ? (T)-0.0f : (T)NAN;
#endif
  return identity(op);
}

HELPER T reduce_by_halves(operation op, T x, uint size) {
  UNROLLED_FOR (uint distance = 1; distance < PCL_SUB_GROUP_SIZE; distance *= 2) {
    const T both = combine(op, x, from_lane(x, own_lane() ^ distance));
    x = distance < size ? both : x;
  }
  return x;
}

HELPER T from_below(T x, uint distance, T otherwise) {
  const T below = from_lane(x, own_lane() - distance);
  return own_lane() >= distance ? below : otherwise;
}

HELPER T scan_all_lanes(operation op, T x) {
  UNROLLED_FOR (uint distance = 1; distance < PCL_SUB_GROUP_SIZE; distance *= 2) {
    x = combine(op, from_below(x, distance, neutral(op)), x);
  }
  return x;
}

#ifdef COLLECTIVES  // a flavour's own
#include COLLECTIVES
#else
HELPER T reduce_clusters(operation op, T x, uint size) { return reduce_by_halves(op, fill_idle(x, neutral(op)), size); }
HELPER T reduce(operation op, T x) { return from_lane(reduce_clusters(op, x, PCL_SUB_GROUP_SIZE), 0); }
HELPER T scan_inclusive(operation op, T x) { return scan_all_lanes(op, fill_idle(x, neutral(op))); }
HELPER T scan_exclusive(operation op, T x) {
  return scan_all_lanes(op, from_below(fill_idle(x, neutral(op)), 1, identity(op)));
}
#endif

#define DEFINE_NON_UNIFORM(name, op, value)                                                        \
  BUILTIN T sub_group_non_uniform_reduce_##name(T x) { return reduce(op, value); }                 \
  BUILTIN T sub_group_non_uniform_scan_inclusive_##name(T x) { return scan_inclusive(op, value); } \
  BUILTIN T sub_group_clustered_reduce_##name(T x, uint size) { return reduce_clusters(op, value, size); }
#define DEFINE_ARITHMETIC(name, op) \
  DEFINE_NON_UNIFORM(name, op, x)   \
  BUILTIN T sub_group_non_uniform_scan_exclusive_##name(T x) { return scan_exclusive(op, x); }
#define DEFINE_LOGICAL(name, op)       \
  DEFINE_NON_UNIFORM(name, op, x != 0) \
  BUILTIN T sub_group_non_uniform_scan_exclusive_##name(T x) { return scan_exclusive(op, x != 0) & 1; }
#define DEFINE(name, op)                                                           \
  BUILTIN T sub_group_reduce_##name(T x) { return reduce(op, x); }                 \
  BUILTIN T sub_group_scan_inclusive_##name(T x) { return scan_inclusive(op, x); } \
  BUILTIN T sub_group_scan_exclusive_##name(T x) { return scan_exclusive(op, x); } \
  DEFINE_ARITHMETIC(name, op)

DEFINE(add, ADD)
DEFINE(min, MINIMUM)
DEFINE(max, MAXIMUM)
DEFINE_ARITHMETIC(mul, MULTIPLY)

#if !IS_FLOATING(T)
DEFINE_ARITHMETIC(and, AND)
DEFINE_ARITHMETIC(or, OR)
DEFINE_ARITHMETIC(xor, XOR)
#endif

#if BITS == 32 && IS_SIGNED(T) && !IS_FLOATING(T)
DEFINE_LOGICAL(logical_and, AND)
DEFINE_LOGICAL(logical_or, OR)
DEFINE_LOGICAL(logical_xor, XOR)
#endif

BUILTIN int sub_group_non_uniform_all_equal(T x) { return !ballot(x != from_lane(x, first_live_lane())); }

COMPONENTWISE T sub_group_broadcast(T x, uint index) { return from_lane(x, index); }
COMPONENTWISE T sub_group_non_uniform_broadcast(T x, uint index) { return from_lane(x, index); }
COMPONENTWISE T sub_group_broadcast_first(T x) { return from_lane(x, first_live_lane()); }
BUILTIN T sub_group_shuffle(T x, uint index) { return from_lane(x, index); }
BUILTIN T sub_group_shuffle_xor(T x, uint mask) { return from_lane(x, own_lane() ^ mask); }
BUILTIN T sub_group_shuffle_up(T x, uint delta) { return from_lane(x, own_lane() - delta); }
BUILTIN T sub_group_shuffle_down(T x, uint delta) { return from_lane(x, own_lane() + delta); }

BUILTIN T sub_group_clustered_rotate(T x, int delta, uint size) {
  return from_lane(x, (own_lane() & -size) | ((own_lane() + delta) & (size - 1)));
}

BUILTIN T sub_group_rotate(T x, int delta) { return from_lane(x, own_lane() + delta); }
