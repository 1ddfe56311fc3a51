// Boxes of rows and slices within memory, as the rectangular and image commands give them.
#ifndef PCL_API_BOX_H_
#define PCL_API_BOX_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "src/exec/transfer.h"

// Checks that the region is given and has no zero.
cl_int pcl_check_region(cl_context context, const size_t *region);

// Replaces a zero pitch by the packed one, and gives `error` for one that is too small for `extent`.
cl_int pcl_settle_pitches(cl_context context, const size_t extent[3], cl_int error, pcl_place *place);

// The offset just past the last byte of a box, or UINT64_MAX if it overflows. Both arrays count bytes along a row.
uint64_t pcl_box_end(pcl_place place, const size_t origin[3], const size_t extent[3]);

// The same place, with its data moved to `origin`.
pcl_place pcl_place_at(pcl_place place, const size_t origin[3]);

// Whether the source and the destination share a byte.
bool pcl_transfer_overlaps(const pcl_transfer *transfer);

#endif  // PCL_API_BOX_H_
