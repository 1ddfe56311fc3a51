#include "src/exec/context.h"

#include <stdint.h>

#include "src/api/handles.h"
#include "src/api/info.h"
#include "src/api/platform.h"
#include "src/base/memory.h"
#include "src/exec/residency.h"

static void destroy_context(void *object) {
  cl_context context = object;
  for (pcl_destructor *destructor = context->destructors, *next; destructor; destructor = next) {
    next = destructor->next;
    destructor->of_context(context, destructor->user_data);
    pcl_free(destructor);
  }
  pcl_svm_free_all(context);
  for (cl_uint i = 0; i < context->device_count; i++) pcl_release(context->devices[i]);
  pcl_free((void *)context->devices);
  pcl_free(context->properties);
  pcl_free(context);
}

// `draft` has only its callback so far, which hears of errors as the finished context's would.
static cl_int check_request(cl_context draft, const cl_context_properties *properties) {
  if (!draft->notify && draft->notify_data)
    return pcl_fail(draft, CL_INVALID_VALUE, "user_data is given without pfn_notify");
  const cl_ulong platform = (uintptr_t)pcl_platform();
  pcl_property known[] = {{.key = CL_CONTEXT_PLATFORM, .value = platform}, {.key = CL_CONTEXT_INTEROP_USER_SYNC}};
  PCL_TRY(pcl_read_properties(draft, properties, sizeof *properties, known, PCL_COUNT_OF(known), CL_INVALID_PROPERTY,
                              &draft->property_length));
  if (known[0].value != platform) return pcl_fail(draft, CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM is not a platform");
  if (known[1].value > CL_TRUE)
    return pcl_fail(draft, CL_INVALID_PROPERTY, "CL_CONTEXT_INTEROP_USER_SYNC is neither CL_TRUE nor CL_FALSE");
  return CL_SUCCESS;
}

static cl_int create_context(cl_context draft, const cl_context_properties *properties, cl_uint device_count,
                             const cl_device_id *devices, cl_context *out) {
  if (device_count == 0 || !devices) return pcl_fail(draft, CL_INVALID_VALUE, "a context needs a device");
  for (cl_uint i = 0; i < device_count; i++)
    if (!pcl_object_is(devices[i], PCL_OBJECT_DEVICE))
      return pcl_fail(draft, CL_INVALID_DEVICE, "devices[%u] is not a device", i);

  cl_context context = pcl_duplicate(draft, sizeof *draft);
  if (!context) return pcl_out_of_memory(draft);
  context->devices = (cl_device_id *)pcl_allocate(device_count, sizeof(cl_device_id));
  context->properties = pcl_duplicate(properties, draft->property_length * sizeof *properties);
  if (!context->devices || !context->properties) {
    destroy_context(context);
    return pcl_out_of_memory(draft);
  }
  pcl_object_init(&context->object, PCL_OBJECT_CONTEXT, PCL_APPLICATION_REFERENCE, destroy_context);
  for (cl_uint i = 0; i < device_count; i++)
    if (pcl_device_index(context->devices, context->device_count, devices[i]) == context->device_count)
      context->devices[context->device_count++] = pcl_retain(devices[i]);
  for (cl_uint i = 0; i < device_count; i++) context->has_device_memory |= devices[i]->home != PCL_HOST_HOME;
  *out = context;
  return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices, const cl_device_id *devices,
                           pcl_notify pfn_notify, void *user_data, cl_int *errcode_ret) {
  struct _cl_context draft = {.notify = pfn_notify, .notify_data = user_data};
  cl_context context = NULL;
  cl_int status = check_request(&draft, properties);
  if (status == CL_SUCCESS) status = create_context(&draft, properties, num_devices, devices, &context);
  pcl_store_error(errcode_ret, status);
  return context;
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type device_type,
                                   pcl_notify pfn_notify, void *user_data, cl_int *errcode_ret) {
  struct _cl_context draft = {.notify = pfn_notify, .notify_data = user_data};
  cl_context context = NULL;
  cl_device_id devices[PCL_MAX_ROOT_DEVICES];
  cl_uint count;
  cl_int status = check_request(&draft, properties);
  if (status == CL_SUCCESS) status = pcl_find_devices(&draft, device_type, devices, &count);
  if (status == CL_SUCCESS) status = create_context(&draft, properties, count, devices, &context);
  pcl_store_error(errcode_ret, status);
  return context;
}

cl_int clRetainContext(cl_context context) { return pcl_retain_handle(context, PCL_OBJECT_CONTEXT); }

cl_int clReleaseContext(cl_context context) { return pcl_release_handle(context, PCL_OBJECT_CONTEXT); }

cl_int clGetContextInfo(cl_context context, cl_context_info param_name, size_t param_value_size, void *param_value,
                        size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  const pcl_info_row rows[] = {
      PCL_INFO(CL_CONTEXT_REFERENCE_COUNT, cl_uint, pcl_application_references(&context->object)),
      PCL_INFO(CL_CONTEXT_NUM_DEVICES, cl_uint, context->device_count),
      PCL_INFO_ARRAY(CL_CONTEXT_DEVICES, cl_device_id, context->devices, context->device_count),
      PCL_INFO_ARRAY(CL_CONTEXT_PROPERTIES, cl_context_properties, context->properties, context->property_length),
  };
  return PCL_ANSWER(context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clSetContextDestructorCallback(cl_context context, void(CL_CALLBACK *pfn_notify)(cl_context, void *),
                                      void *user_data) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  if (!pfn_notify) return pcl_fail(context, CL_INVALID_VALUE, "pfn_notify is NULL");
  return pcl_add_destructor(context, context, &context->destructors,
                            (pcl_destructor){.of_context = pfn_notify, .user_data = user_data});
}
