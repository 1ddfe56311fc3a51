// The kernel cache: entries in the folder that the application names, shared between processes. Its failures are
// harmless, and the first is logged, so hold no lock. docs/cache.md describes the files.
#ifndef PCL_BASE_CACHE_H_
#define PCL_BASE_CACHE_H_

#include <stdbool.h>

#include "src/base/digest.h"
#include "src/base/text.h"

// Reads the settings; call it before the rest. False, and logged, if one makes no sense. The cache holds no memory,
// file or lock between calls, so fork and shutdown need do nothing for it.
bool pcl_cache_configure(pcl_text *log);

// Whether keys are worth computing. The rest may be called either way.
bool pcl_cache_is_on(void);

// Keys start from this, which covers the library's own build.
static inline pcl_digest pcl_cache_key(const char *kind) { return pcl_digest_add_string(pcl_library_id, kind); }

// What was last stored under the key, which the caller gives to pcl_free. `data` is NULL if it is absent or damaged.
pcl_bytes pcl_cache_find(pcl_digest key);

// Stores the record, unless it is truncated.
void pcl_cache_store(pcl_digest key, const pcl_text *record);

#endif  // PCL_BASE_CACHE_H_
