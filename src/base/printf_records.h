// printf on a device that cannot call the host: kernels append records to a buffer, which the host prints afterwards.
// The builtins, which are OpenCL C, include this too.
#ifndef PCL_BASE_PRINTF_RECORDS_H_
#define PCL_BASE_PRINTF_RECORDS_H_

// The buffer is an array of 32-bit words. The first counts those in use after it, and may overshoot.
enum { PCL_PRINTF_BUFFER_SIZE = 1 << 20, PCL_PRINTF_CAPACITY = PCL_PRINTF_BUFFER_SIZE / 4 - 1 };

// A record is its length in words, then the format and each argument as an item. A length of zero ends the records.
// An item is a word of `size in bytes * PCL_PRINTF_KINDS + kind`, then its bytes, padded to whole words.
enum {
  PCL_PRINTF_BYTES,  // as pcl_printf_format takes them
  PCL_PRINTF_FLOAT,  // for the host to promote
  PCL_PRINTF_TEXT,   // with its terminator
  PCL_PRINTF_KINDS = 4,
};

#ifndef __OPENCL_C_VERSION__
#include <stdint.h>

// Writes the records' text to stdout, flushes it and empties the buffer. Records that make no sense are left out.
void pcl_print_records(uint32_t *buffer);
#endif

#endif  // PCL_BASE_PRINTF_RECORDS_H_
