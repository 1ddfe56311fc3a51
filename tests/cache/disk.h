// The files that tests make and inspect, and faults in the library's writing.
#ifndef PCL_TESTS_CACHE_DISK_H_
#define PCL_TESTS_CACHE_DISK_H_

#include <glob.h>
#include <stdatomic.h>
#include <stddef.h>

typedef enum disk_fault { NO_FAULT, READ_ONLY, FULL, KILLED, STOPPED, STALLED } disk_fault;

// Unless it is READ_ONLY, it strikes halfway through the write that has this number, counted from zero.
extern disk_fault fault;
extern atomic_int faulty_write;

void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);
// The caller frees it.
unsigned char *read_file(const char *path, size_t *out_size);

// The paths that match, which are never freed.
glob_t find_files(const char *pattern);

// A path inside our own folder, in a cache named "cache". It lasts until the next call.
const char *in_cache(const char *name);

// Makes each file of that cache older.
void age_cache(int seconds);

#endif  // PCL_TESTS_CACHE_DISK_H_
