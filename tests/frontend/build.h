// Builds source through the compiler's table. Each test is a process, so nothing here is freed.
#ifndef PCL_TESTS_FRONTEND_BUILD_H_
#define PCL_TESTS_FRONTEND_BUILD_H_

#include "src/compiler/compiler.h"
#include "tests/support/test.h"

extern const pcl_language test_language;

typedef struct outcome {
  cl_int status;
  pcl_module module;
  const char *log;
} outcome;

pcl_bytes bytes_of(const char *text);

// These also check that nothing is written to stderr.
outcome try_build(const char *text, const char *options);
outcome try_compile(pcl_source source);
outcome try_link(const pcl_bytes *bitcodes, uint32_t count, const char *options);

// These fail the test unless they succeed.
const pcl_kernel_info *build_first_kernel(const char *text, const char *options);
pcl_bytes compile_object(const char *text);

#define CHECK_FAILURE(attempt, expected_status, message) \
  do {                                                   \
    const outcome outcome_ = (attempt);                  \
    CHECK_CONTAINS(outcome_.log, message);               \
    CHECK_EQ(outcome_.status, expected_status);          \
  } while (0)

#define CHECK_BUILD_ERROR(text, message) CHECK_FAILURE(try_build(text, NULL), CL_BUILD_PROGRAM_FAILURE, message)

// Checks that the constant expression is true under these options.
#define CHECK_HOLDS(expression, options) \
  build_first_kernel("_Static_assert(" expression ", \"\"); kernel void k(void) {}", options)

#endif  // PCL_TESTS_FRONTEND_BUILD_H_
