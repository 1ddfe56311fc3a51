// Reads the comments of a workload file that say how to launch it. README.md has the format.
#ifndef BENCHMARKS_WORKLOAD_H_
#define BENCHMARKS_WORKLOAD_H_

#include <CL/cl.h>

enum { MAX_OUTPUTS = 16 };

typedef struct output {
  cl_mem buffer;
  size_t bytes;
  char type[8];
} output;

typedef struct workload {
  cl_kernel kernel;
  cl_uint dimensions;
  size_t global[3];
  size_t local[3];  // zero if the runtime chooses
  int output_count;
  output outputs[MAX_OUTPUTS];
} workload;

// Sets the kernel's arguments, to the same values in every process. Exits if a line is malformed.
workload prepare_workload(const char *source, cl_context context, cl_kernel kernel);

#endif  // BENCHMARKS_WORKLOAD_H_
