// A work-item's place in its group, as one number.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_WORK_ITEM_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_WORK_ITEM_H_

#include "src/compiler/builtins/library/builtin.h"

HELPER size_t linearize_in_group(size_t x, size_t y, size_t z) {
  return (z * get_local_size(1) + y) * get_local_size(0) + x;
}

HELPER size_t index_in_group(void) { return linearize_in_group(get_local_id(0), get_local_id(1), get_local_id(2)); }
HELPER size_t group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_WORK_ITEM_H_
