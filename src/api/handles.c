#include "src/api/handles.h"

#include <inttypes.h>

static const char *name_of(pcl_object_kind kind) {
  switch (kind) {
    case PCL_OBJECT_PLATFORM: return "a platform";
    case PCL_OBJECT_DEVICE: return "a device";
    case PCL_OBJECT_CONTEXT: return "a context";
    case PCL_OBJECT_QUEUE: return "a command queue";
    case PCL_OBJECT_MEMORY: return "a memory object";
    case PCL_OBJECT_SAMPLER: return "a sampler";
    case PCL_OBJECT_PROGRAM: return "a program";
    case PCL_OBJECT_KERNEL: return "a kernel";
    case PCL_OBJECT_EVENT: return "an event";
    default: return "no living object";
  }
}

void pcl_report_bad_handle(const void *handle, pcl_object_kind kind) {
  pcl_fail(NULL, 0, "the handle that should be %s is %s", name_of(kind),
           handle ? name_of(((const pcl_object *)handle)->kind) : "NULL");
}

cl_int pcl_retain_handle(void *handle, pcl_object_kind kind) {
  PCL_TRY(pcl_check_handle(handle, kind));
  pcl_object_add(handle, PCL_APPLICATION_REFERENCE);
  return CL_SUCCESS;
}

cl_int pcl_release_handle(void *handle, pcl_object_kind kind) {
  PCL_TRY(pcl_check_handle(handle, kind));
  if (pcl_application_references(handle) == 0)
    return pcl_fail(NULL, pcl_error_for_bad_handle(kind), "%s is released more often than it was retained",
                    name_of(kind));
  pcl_object_drop(handle, PCL_APPLICATION_REFERENCE);
  return CL_SUCCESS;
}

cl_uint pcl_device_index(const cl_device_id *devices, cl_uint count, cl_device_id device) {
  cl_uint index = 0;
  while (index < count && devices[index] != device) index++;
  return index;
}

cl_int pcl_check_device_of(cl_context context, cl_device_id device) {
  if (pcl_device_index(context->devices, context->device_count, device) < context->device_count) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_DEVICE, "the device is not one of the context's");
}

static cl_ulong element(const void *list, size_t element_size, size_t index) {
  return element_size == sizeof(cl_ulong) ? ((const cl_ulong *)list)[index] : ((const cl_uint *)list)[index];
}

cl_int pcl_read_properties(cl_context context, const void *list, size_t element_size, pcl_property *known,
                           size_t known_count, cl_int error, size_t *out_length) {
  size_t at = 0;
  for (cl_ulong key; list && (key = element(list, element_size, at)) != 0; at += 2) {
    size_t i = 0;
    while (i < known_count && known[i].key != key) i++;
    if (i == known_count) return pcl_fail(context, error, "property 0x%" PRIx64 " is not supported here", key);
    if (known[i].is_given) return pcl_fail(context, error, "property 0x%" PRIx64 " is given twice", key);
    known[i].value = element(list, element_size, at + 1);
    known[i].is_given = true;
  }
  *out_length = list ? at + 1 : 0;
  return CL_SUCCESS;
}
