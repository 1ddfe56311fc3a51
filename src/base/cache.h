// The kernel cache: entries in the folder that the application names, shared between processes.
#ifndef PCL_BASE_CACHE_H_
#define PCL_BASE_CACHE_H_

#include <stdbool.h>

#include "src/base/text.h"

// Reads the settings; call it before the rest. False, and logged, if one makes no sense. The cache holds no memory,
// file or lock between calls, so fork and shutdown need do nothing for it.
bool pcl_cache_configure(pcl_text *log);

#endif  // PCL_BASE_CACHE_H_
