// Runs of bytes, as modules and machine code travel between layers.
#ifndef PCL_BASE_BYTES_H_
#define PCL_BASE_BYTES_H_

#include <stddef.h>

// Borrowed, unless the function that fills it says that the caller frees `data`.
typedef struct pcl_bytes {
  const void *data;
  size_t size;
} pcl_bytes;

#define PCL_BYTES_OF(value) ((pcl_bytes){&(value), sizeof(value)})

#endif  // PCL_BASE_BYTES_H_
