// The examples' error handling: say where, and stop.
#ifndef EXAMPLES_CHECK_H_
#define EXAMPLES_CHECK_H_

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(status) check_status((status), __FILE__, __LINE__)

static inline void check_status(cl_int status, const char *file, int line) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s:%d: OpenCL error %d\n", file, line, status);
  exit(EXIT_FAILURE);
}

#endif  // EXAMPLES_CHECK_H_
