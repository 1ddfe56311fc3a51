#include "src/base/cache.h"

#include "src/base/settings.h"

static uint64_t size_limit;

bool pcl_cache_configure(pcl_text *log) { return pcl_setting_cache_size(&size_limit, log); }
