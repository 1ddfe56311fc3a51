// Runs a kernel on the VideoCore IV's simulator, which also fails on any hazard, stale read or stray store.
#ifndef PCL_TESTS_COMPILER_VIDEOCORE_TRIAL_H_
#define PCL_TESTS_COMPILER_VIDEOCORE_TRIAL_H_

#include "tests/compiler/forms/simulation.h"
#include "tests/compiler/trial.h"

enum { MOST_BUFFERS = 4 };

#define BUFFER(array) {(array), sizeof(array)}

// The kernel's arguments are its buffers, and perhaps a `local` pointer after them.
typedef struct videocore_trial {
  const char *source;
  int tuning;  // GENERIC, or as in pcl_variant
  uint64_t items, group_size;
  simulated_buffer buffers[MOST_BUFFERS];
  size_t local_size;
} videocore_trial;

pcl_tile_shape run_on_videocore(const videocore_trial *t);
#define RUN_ON_VIDEOCORE(...) run_on_videocore(&(videocore_trial){__VA_ARGS__})

// Seeded, and often near a power of two.
uint64_t awkward_bits(void);

#endif  // PCL_TESTS_COMPILER_VIDEOCORE_TRIAL_H_
