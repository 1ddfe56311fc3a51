// Names code for Linux's perf, as "JIT interface" in its documentation describes. Only the compiler uses it.
#ifndef PCL_BASE_PERF_MAP_H_
#define PCL_BASE_PERF_MAP_H_

#include "src/base/bytes.h"

// A failure is logged.
void pcl_add_to_perf_map(pcl_bytes instructions, const char *name);

#endif  // PCL_BASE_PERF_MAP_H_
