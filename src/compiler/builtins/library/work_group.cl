// Work-group collectives, for each type that has them. No result depends on how work-items are scheduled.
#include "src/compiler/builtins/library/work_item.h"

typedef enum operation { ADD, MINIMUM, MAXIMUM } operation;

HELPER T identity(operation op) { return op == ADD ? 0 : op == MINIMUM ? HIGHEST(T) : LOWEST(T); }

HELPER T combine(operation op, T a, T b) {
#if IS_FLOATING(T)
  return op == ADD ? a + b : op == MINIMUM ? __builtin_elementwise_minnum(a, b) : __builtin_elementwise_maxnum(a, b);
#else
  return op == ADD ? (T)((UNSIGNED)a + b) : op == MINIMUM ? MIN(a, b) : MAX(a, b);
#endif
}

// See group_slots.h. Every collective uses the same slots, so each ends with a barrier.
__attribute__((const)) local ulong *__pcl_group_slots(void);
HELPER local T *slots(void) { return (local T *)__pcl_group_slots(); }

HELPER T take_result(size_t slot) {
  barrier(CLK_LOCAL_MEM_FENCE);
  const T result = slots()[slot];
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

HELPER void fill_slots(T x) {
  slots()[index_in_group()] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
}

#if IS_FLOATING(T)
// A tree fixes the order of the roundings.
HELPER T reduce(operation op, T x) {
  const uint index = index_in_group(), size = group_size();
  fill_slots(x);
  for (uint distance = size > 1 ? 0x80000000 >> __builtin_clz(size - 1) : 0; distance > 0; distance /= 2) {
    if (index < MIN(distance, size - distance)) slots()[index] = combine(op, slots()[index], slots()[index + distance]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return take_result(0);
}
#else
// The vectoriser combines the lanes of an atomic operation in registers.
HELPER T reduce(operation op, T x) {
  if (index_in_group() == 0) *slots() = identity(op);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (op == ADD) __atomic_fetch_add(slots(), x, __ATOMIC_RELAXED);
  if (op == MINIMUM) __atomic_fetch_min(slots(), x, __ATOMIC_RELAXED);
  if (op == MAXIMUM) __atomic_fetch_max(slots(), x, __ATOMIC_RELAXED);
  return take_result(0);
}
#endif

// A scan is one work-item's loop. As a call it stays scalar code, where inlined it would run under a mask.
#define DEFINE(name, op)                                                                  \
  BUILTIN __attribute__((noinline)) void __pcl_scan_##name(local T *values, uint count) { \
    T total = values[0];                                                                  \
    values[0] = identity(op);                                                             \
    for (uint i = 1; i < count; i++) {                                                    \
      const T value = values[i];                                                          \
      values[i] = total;                                                                  \
      total = combine(op, total, value);                                                  \
    }                                                                                     \
  }                                                                                       \
  BUILTIN T work_group_scan_exclusive_##name(T x) {                                       \
    fill_slots(x);                                                                        \
    if (index_in_group() == 0) __pcl_scan_##name(slots(), group_size());                  \
    return take_result(index_in_group());                                                 \
  }                                                                                       \
  BUILTIN T work_group_scan_inclusive_##name(T x) {                                       \
    const T before = work_group_scan_exclusive_##name(x);                                 \
    return index_in_group() == 0 ? x : combine(op, before, x);                            \
  }                                                                                       \
  BUILTIN T work_group_reduce_##name(T x) { return reduce(op, x); }
DEFINE(add, ADD)
DEFINE(min, MINIMUM)
DEFINE(max, MAXIMUM)

BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {
  if (index_in_group() == linearize_in_group(x, y, z)) *slots() = value;
  return take_result(0);
}

BUILTIN T work_group_broadcast(T value, size_t x, size_t y) { return work_group_broadcast(value, x, y, (size_t)0); }
BUILTIN T work_group_broadcast(T value, size_t x) { return work_group_broadcast(value, x, (size_t)0, (size_t)0); }

#if BITS == 32 && IS_SIGNED(T) && !IS_FLOATING(T)
BUILTIN int work_group_all(int predicate) { return work_group_reduce_min(predicate != 0); }
BUILTIN int work_group_any(int predicate) { return work_group_reduce_max(predicate != 0); }
#endif
