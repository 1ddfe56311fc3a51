// A libcuda.so.1 for machines without a card. It keeps the driver's rules: calls need a current context, copies must
// stay within an allocation, and issued work is done only when something waits for it. It cannot run PTX, so a test
// plays the kernels' part.
#ifndef PCL_TESTS_CUDA_STAND_IN_H_
#define PCL_TESTS_CUDA_STAND_IN_H_

#include <stdatomic.h>

#include "src/base/launch.h"
#include "src/base/ptx.h"
#include "src/devices/cuda/driver_api.h"

#define CU_DECLARE(name, suffix, ...) cu_result name##suffix(__VA_ARGS__);
CU_EACH_FUNCTION(CU_DECLARE)

typedef struct card_launch {
  const char *ptx;
  unsigned blocks[3], threads[3], shared_size;
  const pcl_launch_header *block;  // its addresses are pointers
  pcl_ptx_extras extras;
  unsigned long long duration_ns;  // for the test to change
} card_launch;

extern struct stand_in {
  // For a test to set.
  cu_result init_result;
  int capability_major;
  size_t free_memory;
  cu_result (*run_kernel)(card_launch *launch);  // an error is a fault, from which the card never recovers
  void (*see_ptx)(const char *ptx);

  atomic_int inits, waits, launches, compiles;
  atomic_size_t uploaded, downloaded;
  atomic_int live_objects, pinned_ranges;
} stand_in;

// The calling thread's current context, or NULL.
cu_context current_context(void);

#endif  // PCL_TESTS_CUDA_STAND_IN_H_
