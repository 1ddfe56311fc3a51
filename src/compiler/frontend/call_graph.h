// What functions need, together with all that they call.
#ifndef PCL_COMPILER_FRONTEND_CALL_GRAPH_H_
#define PCL_COMPILER_FRONTEND_CALL_GRAPH_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/compiler/support/job.h"

typedef struct pcl_call_graph pcl_call_graph;

typedef struct pcl_needs {
  uint64_t local_memory_size, private_memory_size;
  bool observes_group;  // by its variables or its calls
} pcl_needs;

// The graph lives until the job ends.
pcl_call_graph *pcl_make_call_graph(pcl_job *job, LLVMModuleRef module);

// Ends the job, naming the cause, if the kernel reaches anything that cannot be compiled.
pcl_needs pcl_check_kernel_calls(pcl_call_graph *graph, LLVMValueRef kernel);

#endif  // PCL_COMPILER_FRONTEND_CALL_GRAPH_H_
