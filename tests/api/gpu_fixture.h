// The fixture on the VideoCore IV, alone or in one context with the CPU.
#ifndef PCL_TESTS_API_GPU_FIXTURE_H_
#define PCL_TESTS_API_GPU_FIXTURE_H_

#include "tests/api/fixture.h"

// With the CPU; `device` and `queue` are the GPU's.
extern cl_device_id cpu;
extern cl_command_queue cpu_queue;

// `names` is as in PORTABLECL_DEVICES: the GPU, and then perhaps the CPU.
void set_up_devices(const char *names);

#endif  // PCL_TESTS_API_GPU_FIXTURE_H_
