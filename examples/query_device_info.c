// Prints each device's name, versions and compute units.
#include <CL/cl.h>
#include <portablecl.h>
#include <stdio.h>

#include "check.h"

enum { MAX_DEVICES = 16 };

static void print_text(cl_device_id device, const char *label, cl_device_info query) {
  char text[256];
  CHECK(clGetDeviceInfo(device, query, sizeof text, text, NULL));
  printf("  %-15s %s\n", label, text);
}

int main(void) {
  fputs(portablecl_startup_log(), stderr);  // says why, if a device is missing
  cl_platform_id platform;
  cl_device_id devices[MAX_DEVICES];
  cl_uint count;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count));
  for (cl_uint i = 0; i < count && i < MAX_DEVICES; i++) {
    printf("Device %u\n", i);
    print_text(devices[i], "name", CL_DEVICE_NAME);
    print_text(devices[i], "version", CL_DEVICE_VERSION);
    print_text(devices[i], "driver version", CL_DRIVER_VERSION);
    print_text(devices[i], "language", CL_DEVICE_OPENCL_C_VERSION);
    cl_uint units;
    CHECK(clGetDeviceInfo(devices[i], CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    printf("  %-15s %u\n", "compute units", units);
  }
  return 0;
}
