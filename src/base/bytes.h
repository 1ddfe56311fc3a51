// Runs of bytes, as modules and machine code travel between layers.
#ifndef PCL_BASE_BYTES_H_
#define PCL_BASE_BYTES_H_

#include <stddef.h>

// Borrowed, unless the function that fills it says that the caller frees `data`.
typedef struct pcl_bytes {
  const void *data;
  size_t size;
} pcl_bytes;

#endif  // PCL_BASE_BYTES_H_
