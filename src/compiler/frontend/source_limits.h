// Stops source that would take Clang too long or too deep, while Clang reads it. docs/embedding.md lists the limits.
#ifndef PCL_COMPILER_FRONTEND_SOURCE_LIMITS_H_
#define PCL_COMPILER_FRONTEND_SOURCE_LIMITS_H_

#include "src/compiler/llvm/clang.h"
#include "src/compiler/support/job.h"

typedef struct pcl_source_meter pcl_source_meter;

// Make it in a caller of Clang, since it measures the stack from there.
pcl_source_meter *pcl_start_source_meter(pcl_job *job);

// See pcl_clang_request.watch.
const char *pcl_meter_source(pcl_source_meter *meter, pcl_clang_event event, size_t size);

#endif  // PCL_COMPILER_FRONTEND_SOURCE_LIMITS_H_
