// A sampler object.
#ifndef PCL_API_SAMPLER_H_
#define PCL_API_SAMPLER_H_

#include <CL/cl.h>
#include <stdint.h>

#include "src/base/object.h"

enum { PCL_SAMPLER_PROPERTY_COUNT = 3 };

struct _cl_sampler {
  pcl_object object;
  cl_context context;  // retained
  cl_bool normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
  uint32_t bits;  // as a kernel receives it
  cl_sampler_properties properties[2 * PCL_SAMPLER_PROPERTY_COUNT + 1];
  size_t property_length;
};

#endif  // PCL_API_SAMPLER_H_
