#include "src/api/sampler.h"

#include "src/api/capabilities.h"
#include "src/api/handles.h"
#include "src/api/info.h"
#include "src/base/launch.h"
#include "src/base/memory.h"

// In the order of the CL_ADDRESS_ values.
static const uint32_t addressing_bits[] = {PCL_SAMPLER_ADDRESS_NONE, PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                           PCL_SAMPLER_ADDRESS_CLAMP, PCL_SAMPLER_ADDRESS_REPEAT,
                                           PCL_SAMPLER_ADDRESS_MIRRORED_REPEAT};

static void destroy_sampler(void *object) {
  cl_sampler sampler = object;
  pcl_release(sampler->context);
  pcl_free(sampler);
}

// The list, if there is one, overrides the three values.
static cl_int create_sampler(cl_context context, cl_ulong normalized, cl_ulong addressing, cl_ulong filter,
                             const cl_sampler_properties *list, cl_sampler *out) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  PCL_TRY(pcl_check_any_device(context, pcl_device_has_images, "images"));
  pcl_property known[PCL_SAMPLER_PROPERTY_COUNT] = {{.key = CL_SAMPLER_NORMALIZED_COORDS, .value = normalized},
                                                    {.key = CL_SAMPLER_ADDRESSING_MODE, .value = addressing},
                                                    {.key = CL_SAMPLER_FILTER_MODE, .value = filter}};
  size_t length;
  PCL_TRY(pcl_read_properties(context, list, sizeof *list, known, PCL_COUNT_OF(known), CL_INVALID_VALUE, &length));
  normalized = known[0].value;
  addressing = known[1].value;
  filter = known[2].value;
  if (normalized > CL_TRUE) return pcl_fail(context, CL_INVALID_VALUE, "normalized_coords is not CL_TRUE or CL_FALSE");
  if (addressing - CL_ADDRESS_NONE >= PCL_COUNT_OF(addressing_bits))
    return pcl_fail(context, CL_INVALID_VALUE, "the addressing mode is unknown");
  if (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR)
    return pcl_fail(context, CL_INVALID_VALUE, "the filter mode is unknown");

  cl_sampler sampler = pcl_allocate(1, sizeof *sampler);
  if (!sampler) return pcl_out_of_memory(context);
  pcl_object_init(&sampler->object, PCL_OBJECT_SAMPLER, PCL_APPLICATION_REFERENCE, destroy_sampler);
  sampler->context = pcl_retain(context);
  sampler->normalized = (cl_bool)normalized;
  sampler->addressing = (cl_addressing_mode)addressing;
  sampler->filter = (cl_filter_mode)filter;
  sampler->bits = (normalized ? PCL_SAMPLER_NORMALIZED : 0) | addressing_bits[addressing - CL_ADDRESS_NONE] |
                  (filter == CL_FILTER_LINEAR ? PCL_SAMPLER_FILTER_LINEAR : PCL_SAMPLER_FILTER_NEAREST);
  if (list) memcpy(sampler->properties, list, length * sizeof *list);
  sampler->property_length = length;
  *out = sampler;
  return CL_SUCCESS;
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *sampler_properties,
                                         cl_int *errcode_ret) {
  cl_sampler sampler = NULL;
  pcl_store_error(errcode_ret,
                  create_sampler(context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, sampler_properties, &sampler));
  return sampler;
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode,
                           cl_filter_mode filter_mode, cl_int *errcode_ret) {
  cl_sampler sampler = NULL;
  pcl_store_error(errcode_ret,
                  create_sampler(context, normalized_coords, addressing_mode, filter_mode, NULL, &sampler));
  return sampler;
}

cl_int clRetainSampler(cl_sampler sampler) { return pcl_retain_handle(sampler, PCL_OBJECT_SAMPLER); }

cl_int clReleaseSampler(cl_sampler sampler) { return pcl_release_handle(sampler, PCL_OBJECT_SAMPLER); }

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info param_name, size_t param_value_size, void *param_value,
                        size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(sampler, PCL_OBJECT_SAMPLER));
  const pcl_info_row rows[] = {
      PCL_INFO(CL_SAMPLER_REFERENCE_COUNT, cl_uint, pcl_application_references(&sampler->object)),
      PCL_INFO(CL_SAMPLER_CONTEXT, cl_context, sampler->context),
      PCL_INFO(CL_SAMPLER_NORMALIZED_COORDS, cl_bool, sampler->normalized),
      PCL_INFO(CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, sampler->addressing),
      PCL_INFO(CL_SAMPLER_FILTER_MODE, cl_filter_mode, sampler->filter),
      PCL_INFO_ARRAY(CL_SAMPLER_PROPERTIES, cl_sampler_properties, sampler->properties, sampler->property_length),
  };
  return PCL_ANSWER(sampler->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}
