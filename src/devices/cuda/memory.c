#include "src/devices/cuda/memory.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/status.h"
#include "src/devices/cuda/card.h"
#include "src/devices/cuda/staging.h"

enum {
  LEAST_PINNED_SIZE = 64 << 10,  // the driver sends less than this along with the command
  LEAST_REPEATED_SIZE = 4096,
};

static cl_int allocate(size_t size, pcl_allocation *out, pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  cu_address address = 0;
  const cu_result result = pcl_card.cuMemAlloc(&address, size);
  pcl_leave_card();
  *out = (pcl_allocation){.address = address, .size = size};
  const cl_int status = pcl_card_status(result, "cuMemAlloc", log);
  return result == CU_OUT_OF_MEMORY ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status;
}

static void deallocate(const pcl_allocation *allocation) {
  if (pcl_enter_card(NULL) != CL_SUCCESS) return;
  pcl_card.cuMemFree(allocation->address);
  pcl_leave_card();
}

static void *host_pointer(pcl_device_place place) { return (void *)(uintptr_t)place.address; }

static cl_int copy_line(pcl_device_place to, pcl_device_place from, size_t size, pcl_text *log) {
  if (!to.allocation && pcl_is_worth_staging(host_pointer(to), size))
    return pcl_download_staged(host_pointer(to), from.address, size, log);
  if (!from.allocation && pcl_is_worth_staging(host_pointer(from), size))
    return pcl_upload_staged(to.address, host_pointer(from), size, log);
  if (!to.allocation) return PCL_CU(log, cuMemcpyDtoHAsync, host_pointer(to), from.address, size, pcl_card.stream);
  if (!from.allocation) return PCL_CU(log, cuMemcpyHtoDAsync, to.address, host_pointer(from), size, pcl_card.stream);
  return PCL_CU(log, cuMemcpyDtoDAsync, to.address, from.address, size, pcl_card.stream);
}

static pcl_device_place moved_by(pcl_device_place place, size_t bytes) {
  place.address += bytes;
  return place;
}

static cu_rows rows_at(pcl_device_place place) {
  return place.allocation ? (cu_rows){.memory_type = CU_IN_DEVICE, .device = place.address, .pitch = place.row_pitch}
                          : (cu_rows){.memory_type = CU_IN_HOST, .host = host_pointer(place), .pitch = place.row_pitch};
}

static cl_int copy_rows(pcl_device_place to, pcl_device_place from, size_t width, size_t height, pcl_text *log) {
  if (height == 1 || (to.row_pitch == width && from.row_pitch == width))
    return copy_line(to, from, width * height, log);
  const cu_result result =
      pcl_card.cuMemcpy2DAsync(&(cu_rows_copy){rows_at(from), rows_at(to), width, height}, pcl_card.stream);
  if (result != CU_INVALID_VALUE) return pcl_card_status(result, "cuMemcpy2DAsync", log);
  // The driver may refuse a pitch that it did not choose itself.
  for (size_t row = 0; row < height; row++)
    PCL_TRY(copy_line(moved_by(to, row * to.row_pitch), moved_by(from, row * from.row_pitch), width, log));
  return CL_SUCCESS;
}

static bool has_even_rows(pcl_device_place place, size_t height) {
  return place.row_pitch && place.slice_pitch == place.row_pitch * height;
}

static cl_int copy_box(const pcl_device_transfer *box, pcl_text *log) {
  const size_t *extent = box->extent;
  if (has_even_rows(box->to, extent[1]) && has_even_rows(box->from, extent[1]))
    return copy_rows(box->to, box->from, extent[0], extent[1] * extent[2], log);
  for (size_t slice = 0; slice < extent[2]; slice++) {
    PCL_TRY(copy_rows(moved_by(box->to, slice * box->to.slice_pitch),
                      moved_by(box->from, slice * box->from.slice_pitch), extent[0], extent[1], log));
  }
  return CL_SUCCESS;
}

static cl_int copy(const pcl_device_transfer *transfer, pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  const cl_int status = copy_box(transfer, log);
  pcl_leave_card();
  return status;
}

// Fills the start of a line, or all of it where the driver has a call for the pattern. Sets *size to how much.
static cl_int start_line(pcl_device_place to, pcl_bytes pattern, size_t *size, pcl_text *log) {
  unsigned char bytes[LEAST_REPEATED_SIZE];
  const size_t filled = pcl_min(*size, sizeof bytes);
  for (size_t at = 0; at < filled; at += pattern.size) memcpy(bytes + at, pattern.data, pattern.size);
  if (!memcmp(pattern.data, (const char *)pattern.data + 1, pattern.size - 1))
    return PCL_CU(log, cuMemsetD8Async, to.address, *(const unsigned char *)pattern.data, *size, pcl_card.stream);
  uint32_t word = 0;
  if ((to.address | *size) % sizeof word == 0 && !memcmp(bytes, bytes + sizeof word, filled - sizeof word)) {
    memcpy(&word, bytes, sizeof word);
    return PCL_CU(log, cuMemsetD32Async, to.address, word, *size / sizeof word, pcl_card.stream);
  }
  *size = filled;
  // The driver has read pageable memory by the time that it returns.
  return PCL_CU(log, cuMemcpyHtoDAsync, to.address, bytes, filled, pcl_card.stream);
}

// What is filled is copied to as much again, along each dimension in turn.
static cl_int fill_box(const pcl_device_transfer *box, pcl_bytes pattern, pcl_text *log) {
  const size_t pitches[] = {1, box->to.row_pitch, box->to.slice_pitch};
  size_t done[] = {box->extent[0], 1, 1};
  PCL_TRY(start_line(box->to, pattern, &done[0], log));
  for (int d = 0; d < 3; d++) {
    while (done[d] < box->extent[d]) {
      pcl_device_transfer step = {moved_by(box->to, done[d] * pitches[d]), box->to, {done[0], done[1], done[2]}};
      step.extent[d] = pcl_min(done[d], box->extent[d] - done[d]);
      PCL_TRY(copy_box(&step, log));
      done[d] += step.extent[d];
    }
  }
  return CL_SUCCESS;
}

static cl_int fill(const pcl_device_transfer *transfer, pcl_bytes pattern, pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  const cl_int status = fill_box(transfer, pattern, log);
  pcl_leave_card();
  return status;
}

static bool pin(void *data, size_t size) {
  if (size < LEAST_PINNED_SIZE || pcl_enter_card(NULL) != CL_SUCCESS) return false;
  const bool is_pinned = pcl_card.cuMemHostRegister(data, size, CU_HOST_PORTABLE | CU_HOST_MAPPED) == CU_SUCCESS;
  pcl_leave_card();
  return is_pinned;
}

static void unpin(void *data) {
  if (pcl_enter_card(NULL) != CL_SUCCESS) return;
  pcl_card.cuMemHostUnregister(data);
  pcl_leave_card();
}

const pcl_memory_ops pcl_cuda_memory_ops = {
    .allocate = allocate,
    .deallocate = deallocate,
    .copy = copy,
    .fill = fill,
    .finish = pcl_finish_card,
    .pin = pin,
    .unpin = unpin,
};
