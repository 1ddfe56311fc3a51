#include "src/devices/vc4/transfer.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/devices/vc4/firmware/uncached.h"
#include "src/devices/vc4/session.h"

enum { STAGE_SIZE = 1024 };  // every pattern divides it

static char *row_of(const pcl_device_place *place, const pcl_device_transfer *transfer, size_t row) {
  const size_t offset = row / transfer->extent[1] * place->slice_pitch + row % transfer->extent[1] * place->row_pitch;
  if (!place->allocation) return (char *)(uintptr_t)place->address + offset;
  const pcl_vc4_memory *memory = place->allocation->handle;
  return (char *)memory->block.data + (place->address - memory->block.bus_address) + offset;
}

static bool is_open(const pcl_device_transfer *transfer, pcl_text *log) {
  const pcl_allocation *allocation = transfer->to.allocation ? transfer->to.allocation : transfer->from.allocation;
  return pcl_vc4_is_open(((const pcl_vc4_memory *)allocation->handle)->session, log);
}

// Writes what is in `stage` again and again, or with `from`, carries that through it.
static void write_staged(char *to, const char *from, char *stage, size_t size) {
  for (size_t done = 0; done < size; done += STAGE_SIZE) {
    const size_t piece = (size_t)pcl_min(size - done, STAGE_SIZE);
    if (from) pcl_vc4_read_uncached(stage, from + done, piece);
    pcl_vc4_write_uncached(to + done, stage, piece);
  }
}

cl_int pcl_vc4_copy(const pcl_device_transfer *transfer, pcl_text *log) {
  if (!is_open(transfer, log)) return CL_OUT_OF_RESOURCES;
  char stage[STAGE_SIZE];
  for (size_t row = 0; row < transfer->extent[1] * transfer->extent[2]; row++) {
    char *to = row_of(&transfer->to, transfer, row);
    const char *from = row_of(&transfer->from, transfer, row);
    if (!transfer->from.allocation)
      pcl_vc4_write_uncached(to, from, transfer->extent[0]);
    else if (!transfer->to.allocation)
      pcl_vc4_read_uncached(to, from, transfer->extent[0]);
    else
      write_staged(to, from, stage, transfer->extent[0]);
  }
  return CL_SUCCESS;
}

cl_int pcl_vc4_fill(const pcl_device_transfer *transfer, pcl_bytes pattern, pcl_text *log) {
  if (!is_open(transfer, log)) return CL_OUT_OF_RESOURCES;
  char stage[STAGE_SIZE];
  for (size_t at = 0; at < STAGE_SIZE; at += pattern.size) memcpy(stage + at, pattern.data, pattern.size);
  for (size_t row = 0; row < transfer->extent[1] * transfer->extent[2]; row++)
    write_staged(row_of(&transfer->to, transfer, row), NULL, stage, transfer->extent[0]);
  return CL_SUCCESS;
}
