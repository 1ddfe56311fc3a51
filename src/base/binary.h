// The format of program binaries, which docs/cache.md describes.
#ifndef PCL_BASE_BINARY_H_
#define PCL_BASE_BINARY_H_

#include <stddef.h>
#include <stdint.h>

#include "src/base/bytes.h"

// It borrows what it points to.
typedef struct pcl_binary {
  uint32_t type;  // a CL_PROGRAM_BINARY_TYPE_ value
  uint32_t address_bits;
  pcl_bytes extensions;          // of the language that it was built for
  pcl_bytes bitcode;             // may be empty only if there is code
  pcl_bytes kernel_table, code;  // may be empty; each begins by saying who can use it
} pcl_binary;

size_t pcl_binary_size(const pcl_binary *binary);
// `out` has room for pcl_binary_size, at any alignment.
void pcl_binary_write(const pcl_binary *binary, void *out);

// These return NULL, or why the bytes are not a binary that this version can use.
const char *pcl_binary_check_header(pcl_bytes bytes);
const char *pcl_binary_read(pcl_bytes bytes, pcl_binary *out);

// Sets the checksum of bytes whose header passes the check.
void pcl_binary_seal(void *file, size_t size);

#endif  // PCL_BASE_BINARY_H_
