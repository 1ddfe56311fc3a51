#include "src/api/box.h"

#include <stdint.h>

#include "src/base/arithmetic.h"
#include "src/exec/context.h"

cl_int pcl_check_region(cl_context context, const size_t *region) {
  if (region && region[0] && region[1] && region[2]) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_VALUE, "the region is NULL or has a size of zero");
}

cl_int pcl_settle_pitches(cl_context context, const size_t extent[3], cl_int error, pcl_place *place) {
  if (!place->row_pitch) place->row_pitch = extent[0];
  const uint64_t slice_size = pcl_saturating_mad(place->row_pitch, extent[1], 0);
  if (!place->slice_pitch) place->slice_pitch = slice_size;
  if (place->row_pitch < extent[0])
    return pcl_fail(context, error, "a row pitch of %zu is less than a row of %zu bytes", place->row_pitch, extent[0]);
  if (place->slice_pitch < slice_size || slice_size >= SIZE_MAX)
    return pcl_fail(context, error, "a slice pitch of %zu is less than %zu rows of %zu bytes", place->slice_pitch,
                    extent[1], place->row_pitch);
  return CL_SUCCESS;
}

uint64_t pcl_box_end(pcl_place place, const size_t origin[3], const size_t extent[3]) {
  const uint64_t pitches[] = {1, place.row_pitch, place.slice_pitch};
  uint64_t end = 1;
  for (int d = 0; d < 3; d++)
    end = pcl_saturating_mad(pcl_saturating_mad(origin[d], 1, extent[d] - 1), pitches[d], end);
  return end;
}

pcl_place pcl_place_at(pcl_place place, const size_t origin[3]) {
  place.data += origin[0] + origin[1] * place.row_pitch + origin[2] * place.slice_pitch;
  return place;
}

static uintptr_t row_start(pcl_place place, size_t row, size_t rows_per_slice) {
  return (uintptr_t)place.data + row / rows_per_slice * place.slice_pitch + row % rows_per_slice * place.row_pitch;
}

// The rows of each box ascend, so this is a merge of two sorted lists of intervals.
bool pcl_transfer_overlaps(const pcl_transfer *transfer) {
  const size_t width = transfer->extent[0], height = transfer->extent[1], rows = height * transfer->extent[2];
  if (row_start(transfer->from, rows - 1, height) + width <= (uintptr_t)transfer->to.data ||
      row_start(transfer->to, rows - 1, height) + width <= (uintptr_t)transfer->from.data)
    return false;
  for (size_t from_row = 0, to_row = 0; from_row < rows && to_row < rows;) {
    const uintptr_t from = row_start(transfer->from, from_row, height), to = row_start(transfer->to, to_row, height);
    if (from + width <= to)
      from_row++;
    else if (to + width <= from)
      to_row++;
    else
      return true;
  }
  return false;
}
