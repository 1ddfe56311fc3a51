// A parser to fuzz. Each is linked into a libFuzzer program of its own, and all are in one ordinary test.
#ifndef PCL_TESTS_FUZZ_TARGET_H_
#define PCL_TESTS_FUZZ_TARGET_H_

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/bytes.h"

typedef struct fuzz_target {
  // Calls `take` with each of a few inputs that the parser accepts.
  void (*list_seeds)(void (*take)(pcl_bytes seed));
  // Returns whether the parser accepted the input, and aborts if it misbehaved.
  bool (*parse)(pcl_bytes input);
} fuzz_target;

extern const fuzz_target binary_target, cache_entry_target, options_target, printf_target, spir_target, spirv_target;

#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), abort()))

#endif  // PCL_TESTS_FUZZ_TARGET_H_
