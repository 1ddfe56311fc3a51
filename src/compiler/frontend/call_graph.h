// What functions need, together with all that they call.
#ifndef PCL_COMPILER_FRONTEND_CALL_GRAPH_H_
#define PCL_COMPILER_FRONTEND_CALL_GRAPH_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/compiler/support/ir.h"

// Start with only the first two fields set. It remembers each function, so that kernels share the work.
typedef struct pcl_call_graph {
  pcl_job *job;
  LLVMTargetDataRef layout;
  pcl_map nodes;
} pcl_call_graph;

typedef struct pcl_needs {
  uint64_t local_memory_size, private_memory_size;
  uint64_t inlined_size;  // in unoptimised instructions, builtins aside
  bool observes_group;    // by its variables or its calls
} pcl_needs;

// Ends the job, naming the cause, if the kernel reaches anything that cannot be compiled.
pcl_needs pcl_check_kernel_calls(pcl_call_graph *graph, LLVMValueRef kernel);

#endif  // PCL_COMPILER_FRONTEND_CALL_GRAPH_H_
