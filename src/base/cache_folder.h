// The files of the cache. Functions that return an int give an errno value, or zero, unless they say otherwise.
#ifndef PCL_BASE_CACHE_FOLDER_H_
#define PCL_BASE_CACHE_FOLDER_H_

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

#include "src/base/bytes.h"
#include "src/base/digest.h"

typedef struct pcl_cache_name {
  char text[40];
} pcl_cache_name;

pcl_cache_name pcl_entry_name(pcl_digest key);

// Whether it names an entry or a draft of one. Nothing else is ever deleted.
bool pcl_is_cache_name(const char *name);

// A private file is one that no other user can have written; any other gives EPERM.

// Opens a private folder, which the caller closes. With `creates`, makes it and its ancestors if they are missing.
int pcl_open_cache_folder(const char *path, bool creates, int *out_folder);

// Returns a descriptor for a private regular file, or -1 with errno set. `flags` are those of open.
int pcl_open_cache_file(int folder, const char *name, int flags, struct stat *out_status);

// Writes at the end of a file that has `size` bytes so far.
int pcl_extend_file(int file, uint64_t size, pcl_bytes content);

// Readers see the old entry or the new one, whole, even if this process is killed.
int pcl_replace_entry(int folder, pcl_digest key, const pcl_bytes *pieces, size_t count);

#endif  // PCL_BASE_CACHE_FOLDER_H_
