// What the runtime adds to the launch block of checked code, with a listener that keeps the first fault.
#ifndef PCL_TESTS_COMPILER_FORMS_CHECKED_BLOCK_H_
#define PCL_TESTS_COMPILER_FORMS_CHECKED_BLOCK_H_

#include "src/base/checks.h"
#include "src/compiler/compiler.h"

typedef struct heard_fault {
  uint32_t has_failed, line;
  uint64_t who;
  int argument;
  int64_t offset;
} heard_fault;

// `sizes` has the bytes behind each argument. The caller gives the result to pcl_free.
pcl_bytes make_checked_block(const pcl_kernel_info *kernel, const void *block, const uint64_t *sizes, heard_fault *out);

#endif  // PCL_TESTS_COMPILER_FORMS_CHECKED_BLOCK_H_
