// Copies and fills of host memory. Large ones are split over the pool.
#ifndef PCL_EXEC_TRANSFER_H_
#define PCL_EXEC_TRANSFER_H_

#include <stddef.h>

// Where the rows of a box lie.
typedef struct pcl_place {
  char *data;
  size_t row_pitch, slice_pitch;
} pcl_place;

typedef struct pcl_transfer {
  pcl_place to, from;  // a fill has no `from`
  size_t extent[3];    // bytes in a row, rows, slices
} pcl_transfer;

enum { PCL_MAX_PATTERN_SIZE = 128 };

static inline size_t pcl_transfer_size(const pcl_transfer *transfer) {
  return transfer->extent[0] * transfer->extent[1] * transfer->extent[2];
}

// The two places must not overlap, unless they are the same.
void pcl_copy(const pcl_transfer *transfer);

// `pattern_size` is a power of two up to PCL_MAX_PATTERN_SIZE, and divides a row.
void pcl_fill(const pcl_transfer *transfer, const void *pattern, size_t pattern_size);

#endif  // PCL_EXEC_TRANSFER_H_
