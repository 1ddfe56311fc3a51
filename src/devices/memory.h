// What a device with memory of its own provides. src/exec decides what lies where, and when it moves.
#ifndef PCL_DEVICES_MEMORY_H_
#define PCL_DEVICES_MEMORY_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stdint.h>

#include "src/base/bytes.h"
#include "src/base/text.h"

typedef struct pcl_allocation {
  uint64_t address;  // as kernels see it: not zero, and a multiple of PCL_MAX_ALIGNMENT
  size_t size;
  void *handle;  // the device's own
} pcl_allocation;

// Where the rows of a box lie.
typedef struct pcl_device_place {
  const pcl_allocation *allocation;  // NULL for the host's memory
  uint64_t address;                  // of the first byte: within the allocation, or a pointer
  size_t row_pitch, slice_pitch;     // either may be zero where the box has only one row or slice
} pcl_device_place;

// At least one of its places is on the device. They do not overlap.
typedef struct pcl_device_transfer {
  pcl_device_place to, from;  // a fill has no `from`
  size_t extent[3];           // bytes in a row, rows, slices; none is zero
} pcl_device_transfer;

// Any thread may call these, with no lock held. Causes of failure are appended to `log`.
typedef struct pcl_memory_ops {
  // CL_MEM_OBJECT_ALLOCATION_FAILURE.
  cl_int (*allocate)(size_t size, pcl_allocation *out, pcl_text *log);
  void (*deallocate)(const pcl_allocation *allocation);
  cl_int (*copy)(const pcl_device_transfer *transfer, pcl_text *log);
  // The pattern's size is a power of two up to 128, and divides a row.
  cl_int (*fill)(const pcl_device_transfer *transfer, pcl_bytes pattern, pcl_text *log);

  // The rest may be NULL.

  // If there is one, `copy` and `fill` may only issue their work, in order, and this waits for all that was issued.
  cl_int (*finish)(pcl_text *log);
  // Makes copies to and from the host memory of a CL_MEM_ALLOC_HOST_PTR object faster. False if it has not.
  bool (*pin)(void *data, size_t size);
  void (*unpin)(void *data);
} pcl_memory_ops;

#endif  // PCL_DEVICES_MEMORY_H_
