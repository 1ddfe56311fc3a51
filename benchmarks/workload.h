// Launches a workload file as its comments say. README.md has the format.
#ifndef BENCHMARKS_WORKLOAD_H_
#define BENCHMARKS_WORKLOAD_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "benchmarks/elements.h"
#include "benchmarks/host.h"

enum { MAX_MEMORIES = 64, MAX_LINE = 4096 };

// A buffer or image that is an argument.
typedef struct memory {
  cl_mem object;
  const element_type *type;
  size_t count;
  size_t region[3];  // zero for a buffer
  void *initial;     // what an output holds before a launch that is checked; NULL for an input
} memory;

typedef struct workload {
  cl_kernel kernel;
  cl_uint dimensions;
  size_t global[3];
  size_t local[3];  // zero if the runtime chooses
  size_t warm_up_ms, timed_ms;
  int memory_count;
  memory memories[MAX_MEMORIES];
} workload;

// Copies what follows the next `key` and a space on its line, and moves `text` past the key. False if there is none.
bool next_line(const char **text, const char *key, char line[MAX_LINE]);

// From the source, or from the module that YARDSTICK_IL names. `include_folder` may be NULL.
cl_kernel build_workload(const host *host, const char *source, const char *include_folder);

// Takes the kernel and sets its arguments, to the same values in every process. Exits if a line is malformed.
workload prepare_workload(const char *source, cl_context context, cl_kernel kernel);

// Launches it and waits.
void launch_workload(cl_command_queue queue, const workload *work);

size_t bytes_of(const memory *output);
// The caller frees it.
void *read_output(cl_command_queue queue, const memory *output);
// So that the next launch has to do the work again.
void reset_output(cl_command_queue queue, const memory *output);

void release_workload(const workload *work);

#endif  // BENCHMARKS_WORKLOAD_H_
