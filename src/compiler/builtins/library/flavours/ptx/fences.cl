// A group's work-items are threads, so its fences count too. The target reads a signal fence as one for the group.
#include "src/compiler/builtins/library/builtin.h"

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  const bool reaches_other_groups = (scope == memory_scope_device) | (scope == memory_scope_all_svm_devices);
  if (reaches_other_groups & (flags != CLK_LOCAL_MEM_FENCE)) {
    __atomic_thread_fence(order);
  } else {
    __atomic_signal_fence(order);
  }
}

// As on the CPU, these reach other groups.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
