// Work-item functions that follow from the primitive ones, barriers and fences.
#include "src/compiler/builtins/library/work_item.h"

HELPER size_t index_in_range(uint dimension) { return get_global_id(dimension) - get_global_offset(dimension); }

BUILTIN size_t get_local_linear_id(void) { return index_in_group(); }

BUILTIN size_t get_global_linear_id(void) {
  return (index_in_range(2) * get_global_size(1) + index_in_range(1)) * get_global_size(0) + index_in_range(0);
}

// A group runs on one thread, so only a fence that reaches other groups has anything to order.
BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  const bool reaches_other_groups = (scope == memory_scope_device) | (scope == memory_scope_all_svm_devices);
  if (!reaches_other_groups | (flags == CLK_LOCAL_MEM_FENCE) | (order == memory_order_relaxed)) return;
  if (order == memory_order_seq_cst) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  } else {
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
  }
}

// Their scope is the work-group, but programs written for OpenCL 1 have nothing else with which to signal other groups.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { barrier(flags); }

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  atomic_work_item_fence(flags, memory_order_acq_rel, scope);
  barrier(flags);
}

BUILTIN void wait_group_events(int count, private event_t *events) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
BUILTIN void wait_group_events(int count, generic event_t *events) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// Fencing both kinds of memory is right for any pointer.
BUILTIN cl_mem_fence_flags get_fence(const generic void *pointer) { return CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE; }
