// A list of values and a map, both in a job's memory. All zeros is empty.
#ifndef PCL_COMPILER_SUPPORT_CONTAINERS_H_
#define PCL_COMPILER_SUPPORT_CONTAINERS_H_

#include "src/compiler/support/job.h"

typedef struct pcl_values {
  LLVMValueRef *items;  // NULL, or ended by NULL
  size_t count, capacity;
} pcl_values;

void pcl_values_add(pcl_job *job, pcl_values *values, LLVMValueRef value);

// The list must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PCL_EACH(item, values) \
  for (LLVMValueRef item = NULL, *item##_at = (values).items; item##_at && (item = *item##_at); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct pcl_map {
  struct pcl_map_entry *entries;
  size_t count, capacity;
} pcl_map;

// NULL for a key that was never put.
void *pcl_map_get(const pcl_map *map, const void *key);
void pcl_map_put(pcl_job *job, pcl_map *map, const void *key, void *value);

#endif  // PCL_COMPILER_SUPPORT_CONTAINERS_H_
