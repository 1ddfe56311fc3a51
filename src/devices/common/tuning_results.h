// What tuning has found, kept in the cache for later processes. A kernel has a result for each of its last few keys.
#ifndef PCL_DEVICES_COMMON_TUNING_RESULTS_H_
#define PCL_DEVICES_COMMON_TUNING_RESULTS_H_

#include "src/base/pool.h"
#include "src/devices/common/code.h"

typedef struct pcl_tuning_result {
  uint32_t best_form;  // zero if the quick variant won
  uint32_t forms_tried, form_count;
} pcl_tuning_result;

// Finds the result with the narrowest key that covers `key`, and widens `key` to that.
bool pcl_recall_tuning(const pcl_code_origin *origin, const pcl_kernel_info *kernel, pcl_key *key,
                       pcl_tuning_result *out);

// The same from the bytes of a cache entry.
bool pcl_choose_tuning_result(pcl_bytes entry, pcl_key *key, pcl_tuning_result *out);

// A task for pcl_background_post that stores the result and frees itself. It borrows nothing, and may be made under a
// lock. NULL without a cache, or without memory.
pcl_task *pcl_plan_remembering(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                               pcl_tuning_result result);

#endif  // PCL_DEVICES_COMMON_TUNING_RESULTS_H_
