// Passing errors up. A status is a cl_int, zero for success.
#ifndef PCL_BASE_STATUS_H_
#define PCL_BASE_STATUS_H_

// Returns any error at once, so use it only while nothing is owned.
#define PCL_TRY(call)             \
  do {                            \
    const int tried = (call);     \
    if (tried != 0) return tried; \
  } while (0)

#endif  // PCL_BASE_STATUS_H_
