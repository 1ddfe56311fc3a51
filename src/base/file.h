// Reading whole files.
#ifndef PCL_BASE_FILE_H_
#define PCL_BASE_FILE_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/bytes.h"

enum { PCL_MAX_FILE_SIZE = 256 << 20 };

// What a path leads to. Pipes and devices, which could block or never end, count as absent.
typedef struct pcl_file {
  int error;  // an errno value; the rest is set only if it is zero
  bool is_folder;
  uint64_t device, inode;
  int64_t modified;   // in seconds since 1970
  pcl_bytes content;  // the owner gives it to pcl_free
} pcl_file;

pcl_file pcl_read_file(const char *path);

// Reads up to `size` bytes of an open file, which the caller gives to pcl_free. Returns an errno value, or zero.
int pcl_read_open_file(int file, uint64_t size, pcl_bytes *out);

#endif  // PCL_BASE_FILE_H_
