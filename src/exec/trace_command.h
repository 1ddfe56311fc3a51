// A command in the trace.
#ifndef PCL_EXEC_TRACE_COMMAND_H_
#define PCL_EXEC_TRACE_COMMAND_H_

#include "src/exec/command.h"

// It has run since `start_ns`, and returned `status`.
void pcl_trace_command(const pcl_command *command, cl_command_queue queue, uint64_t start_ns, cl_int status);

#endif  // PCL_EXEC_TRACE_COMMAND_H_
