// What all entry points do with handles and with errors.
#ifndef PCL_API_HANDLES_H_
#define PCL_API_HANDLES_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

#include "src/base/object.h"
#include "src/base/status.h"
#include "src/exec/context.h"

static inline cl_int pcl_error_for_bad_handle(pcl_object_kind kind) {
  switch (kind) {
    case PCL_OBJECT_PLATFORM: return CL_INVALID_PLATFORM;
    case PCL_OBJECT_DEVICE: return CL_INVALID_DEVICE;
    case PCL_OBJECT_CONTEXT: return CL_INVALID_CONTEXT;
    case PCL_OBJECT_QUEUE: return CL_INVALID_COMMAND_QUEUE;
    case PCL_OBJECT_MEMORY: return CL_INVALID_MEM_OBJECT;
    case PCL_OBJECT_SAMPLER: return CL_INVALID_SAMPLER;
    case PCL_OBJECT_PROGRAM: return CL_INVALID_PROGRAM;
    case PCL_OBJECT_KERNEL: return CL_INVALID_KERNEL;
    case PCL_OBJECT_EVENT: return CL_INVALID_EVENT;
    default: return CL_INVALID_VALUE;
  }
}

// Only the log can hear of it, since it leads to no context.
void pcl_report_bad_handle(const void *handle, pcl_object_kind kind) __attribute__((cold));

static inline cl_int pcl_check_handle(const void *handle, pcl_object_kind kind) {
  if (pcl_object_is(handle, kind)) return CL_SUCCESS;
  pcl_report_bad_handle(handle, kind);
  return pcl_error_for_bad_handle(kind);
}

// clRetain* and clRelease*. An object that only the library still holds may be retained again, but not released.
cl_int pcl_retain_handle(void *handle, pcl_object_kind kind);
cl_int pcl_release_handle(void *handle, pcl_object_kind kind);

// For the entry points that return a handle.
static inline void pcl_store_error(cl_int *errcode_ret, cl_int status) {
  if (errcode_ret) *errcode_ret = status;
}

// An array and its length must be both given or both not.
static inline bool pcl_list_is_consistent(size_t count, const void *list) { return (count == 0) == (list == NULL); }

// A device's place in a list, or `count` if it is not there.
cl_uint pcl_device_index(const cl_device_id *devices, cl_uint count, cl_device_id device);
cl_int pcl_check_device_of(cl_context context, cl_device_id device);

// One key of a property list, with its default until it is read.
typedef struct pcl_property {
  cl_ulong key, value;
  bool is_given;
} pcl_property;

// Reads a list of keys and values of `element_size`, which may be NULL, and its length with the final zero. A key that
// is repeated, or is not among `known`, gives `error`.
cl_int pcl_read_properties(cl_context context, const void *list, size_t element_size, pcl_property *known,
                           size_t known_count, cl_int error, size_t *out_length);

#endif  // PCL_API_HANDLES_H_
