// The entry points of the extensions that are reported, and how programs find them.
#include <CL/cl_ext.h>
#include <string.h>

#include "src/api/platform.h"

cl_int clGetKernelSubGroupInfoKHR(cl_kernel in_kernel, cl_device_id in_device, cl_kernel_sub_group_info param_name,
                                  size_t input_value_size, const void *input_value, size_t param_value_size,
                                  void *param_value, size_t *param_value_size_ret) {
  return clGetKernelSubGroupInfo(in_kernel, in_device, param_name, input_value_size, input_value, param_value_size,
                                 param_value, param_value_size_ret);
}

cl_program clCreateProgramWithILKHR(cl_context context, const void *il, size_t length, cl_int *errcode_ret) {
  return clCreateProgramWithIL(context, il, length, errcode_ret);
}

void *clGetExtensionFunctionAddress(const char *func_name) {
#define RETURN_IF_NAMED(function) \
  if (func_name && !strcmp(func_name, #function)) return (void *)(function)
  RETURN_IF_NAMED(clCreateProgramWithILKHR);
  RETURN_IF_NAMED(clGetKernelSubGroupInfoKHR);
  RETURN_IF_NAMED(clGetKernelSuggestedLocalWorkSizeKHR);
  return NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name) {
  return platform == pcl_platform() ? clGetExtensionFunctionAddress(func_name) : NULL;
}
