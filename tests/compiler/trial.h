// Runs one kernel in the generic, the quick and every tuned form, at each of the machine's levels.
#ifndef PCL_TESTS_COMPILER_TRIAL_H_
#define PCL_TESTS_COMPILER_TRIAL_H_

#include "tests/compiler/forms/forms.h"
#include "tests/support/test.h"

#define SOURCE(...) #__VA_ARGS__

// The head of most kernels here.
#define KERNEL "kernel void k(global int *out, global const int *in, int n)"

enum { UNWRITTEN = -77777 };

// The kernel's arguments are told apart by their names: `out`, `in`, `n`, `image` and `sampler`.
typedef struct trial {
  const char *source, *options;
  uint64_t global[3], local[3], offset[3];  // sizes of 0 are unused dimensions; without a local size there is one group
  int n;

  // Lengths are in ints, and by default one for each work-item. Both buffers touch a page that faults.
  int out_length, in_length;
  int (*input)(int index);     // by default `scattered`
  int (*expected)(int index);  // without this, every form of a level has to give the same bits
  bool starts_at_zero;         // or else `out` is full of UNWRITTEN

  pcl_image_view image;  // of the bytes of `in`
  uint32_t sampler;
} trial;

// From 0 to 99, in no order.
int scattered(int index);

void check_trial(const trial *t);
#define CHECK_TRIAL(...) check_trial(&(trial){__VA_ARGS__})

// The trial's kernel with its launch block, for tests that compile it themselves.
typedef struct subject {
  pcl_module module;
  const pcl_kernel_info *kernel;
  pcl_launch_header *block;
} subject;

subject build_subject(const trial *t);

// It assumes what the runtime would after many such launches.
pcl_variant variant_for(const subject *s, int tuning);

#endif  // PCL_TESTS_COMPILER_TRIAL_H_
