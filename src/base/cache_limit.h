// Holding the cache to its size.
#ifndef PCL_BASE_CACHE_LIMIT_H_
#define PCL_BASE_CACHE_LIMIT_H_

#include <stdint.h>
#include <sys/stat.h>

// Counts an entry that is about to be written, and deletes the least recently used if it would not fit. Returns an
// errno value, or zero.
int pcl_cache_make_room(int folder, uint64_t entry_size, uint64_t limit);

// Notes that an open entry has been used.
void pcl_cache_note_use(int entry, const struct stat *status);

#endif  // PCL_BASE_CACHE_LIMIT_H_
