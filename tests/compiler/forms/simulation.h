// Runs a kernel on the VideoCore IV's simulator, without the runtime.
#ifndef PCL_TESTS_COMPILER_FORMS_SIMULATION_H_
#define PCL_TESTS_COMPILER_FORMS_SIMULATION_H_

#include "src/compiler/compiler.h"

typedef struct simulated_buffer {
  void *data;
  size_t size;
} simulated_buffer;

typedef struct simulated_launch {
  const pcl_kernel_info *kernel;
  const pcl_code *code;
  const void *block;                // the buffers' addresses are filled in
  const simulated_buffer *buffers;  // by argument; those with the same data are one buffer
  size_t local_size;
  uint64_t first_group, end_group;
} simulated_launch;

// These print the cause and return false on failure. The module's first kernel is the one that is compiled.
bool build_for_videocore(const char *source, const char *options, pcl_module *out);
bool generate_for_videocore(const pcl_module *module, const pcl_variant *variant, pcl_code *out);
// It also fails if memory beside a buffer is written.
bool simulate(const simulated_launch *launch);

#endif  // PCL_TESTS_COMPILER_FORMS_SIMULATION_H_
