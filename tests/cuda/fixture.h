// The API's fixture, on the stand-in for the driver.
#ifndef PCL_TESTS_CUDA_FIXTURE_H_
#define PCL_TESTS_CUDA_FIXTURE_H_

#include <portablecl.h>

#include "tests/api/fixture.h"
#include "tests/cuda/stand_in.h"

enum { LAUNCHES_TO_TUNE = 10, ENOUGH_TO_SETTLE = 300 };

// With no threads, all that would be done in the background is done in the call that causes it.
void set_up_card(cl_uint threads);

// A kernel that adds one to each int of the buffer, which the stand-in then does for every launch.
cl_kernel make_incrementer(cl_mem buffer);

#endif  // PCL_TESTS_CUDA_FIXTURE_H_
