// Work-group collectives, for each type that has them. Every work-item leaves its value in a slot, and the first
// combines them in order, so the result does not depend on how work-items are scheduled.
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

// See group_slots.h. A work-item touches only its own slot and reads the shared one, except for the work-item that
// runs between a call's two barriers. So calls need no barrier between them.
__attribute__((const)) local ulong *__pcl_group_slots(void);
HELPER local T *shared_slot(void) { return (local T *)__pcl_group_slots(); }
HELPER local T *slot(size_t index) { return (local T *)(__pcl_group_slots() + 1 + index); }

// Leaves the exclusive scan in the slots, and the total in the shared one.
HELPER void scan_group(operation op, T x) {
  *slot(index_in_group()) = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (index_in_group() == 0) {
    T total = x;
    *slot(0) = identity(op);
    for (size_t i = 1; i < group_size(); i++) {
      const T value = *slot(i);
      *slot(i) = total;
      total = combine(op, total, value);
    }
    *shared_slot() = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

#define DEFINE(name, op)                                       \
  BUILTIN T work_group_reduce_##name(T x) {                    \
    scan_group(op, x);                                         \
    return *shared_slot();                                     \
  }                                                            \
  BUILTIN T work_group_scan_exclusive_##name(T x) {            \
    scan_group(op, x);                                         \
    return *slot(index_in_group());                            \
  }                                                            \
  BUILTIN T work_group_scan_inclusive_##name(T x) {            \
    const T before = work_group_scan_exclusive_##name(x);      \
    return index_in_group() == 0 ? x : combine(op, before, x); \
  }
DEFINE(add, ADD)
DEFINE(min, MINIMUM)
DEFINE(max, MAXIMUM)

BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (index_in_group() == linearize_in_group(x, y, z)) *shared_slot() = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  return *shared_slot();
}

BUILTIN T work_group_broadcast(T value, size_t x, size_t y) { return work_group_broadcast(value, x, y, (size_t)0); }
BUILTIN T work_group_broadcast(T value, size_t x) { return work_group_broadcast(value, x, (size_t)0, (size_t)0); }

#if BITS == 32 && IS_SIGNED(T) && !IS_FLOATING(T)
BUILTIN int work_group_all(int predicate) { return work_group_reduce_min(predicate != 0); }
BUILTIN int work_group_any(int predicate) { return work_group_reduce_max(predicate != 0); }
#endif
