// What a checked launch may reach. It follows the spans of the launch block.
#ifndef PCL_DEVICES_LIMITS_H_
#define PCL_DEVICES_LIMITS_H_

#include "src/base/checks.h"
#include "src/devices/device.h"

// These are the limits of each argument, then the number of SVM blocks, and then those as spans, in order.
static inline pcl_check_limits *pcl_block_limits(const pcl_kernel_info *kernel, void *block) {
  return (pcl_check_limits *)(pcl_block_spans(kernel, block) + kernel->argument_count);
}

typedef struct pcl_svm_list {
  uint64_t count;
  pcl_span blocks[];
} pcl_svm_list;

static inline pcl_svm_list *pcl_block_svm_list(const pcl_kernel_info *kernel, void *block) {
  return (pcl_svm_list *)(pcl_block_limits(kernel, block) + kernel->argument_count);
}

// The block that holds the address or ends there; NULL if none does.
static inline const pcl_span *pcl_find_svm_block(const pcl_svm_list *list, uint64_t address) {
  uint64_t low = 0, high = list->count;
  while (low < high) {
    const uint64_t middle = (low + high) / 2;
    if (list->blocks[middle].start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low && address - list->blocks[low - 1].start <= list->blocks[low - 1].size ? &list->blocks[low - 1] : NULL;
}

#endif  // PCL_DEVICES_LIMITS_H_
