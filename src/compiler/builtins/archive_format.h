// The file that pack.c writes and archive_data.S embeds: a header, the entries sorted by key, then keys and bitcode.
#ifndef PCL_COMPILER_BUILTINS_ARCHIVE_FORMAT_H_
#define PCL_COMPILER_BUILTINS_ARCHIVE_FORMAT_H_

#include <stdint.h>

// Offsets count from the start of the file.
typedef struct pcl_archive_entry {
  uint32_t key_offset;
  uint32_t bitcode_offset, bitcode_size;  // a small module that defines this function and a few of its neighbours
  uint32_t is_componentwise;              // whether it also serves vectors, one component at a time
} pcl_archive_entry;

typedef struct pcl_archive {
  uint32_t entry_count;
  pcl_archive_entry entries[];
} pcl_archive;

#endif  // PCL_COMPILER_BUILTINS_ARCHIVE_FORMAT_H_
