#include "tests/api/gpu_fixture.h"

#include <portablecl.h>

cl_device_id cpu;
cl_command_queue cpu_queue;

void set_up_devices(const char *names) {
  OK(portablecl_set_devices(names));
  set_up_context(CL_DEVICE_TYPE_ALL, 2);
  if (clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &cpu, NULL) != CL_SUCCESS) return;
  cpu_queue = clCreateCommandQueue(context, cpu, 0, &error);
  OK(error);
}
