// The length of the tally file is the number of blocks in use. Appending is atomic, so no writer waits for another,
// and the folder is listed only when the tally passes the limit.
#include "src/base/cache_limit.h"

#if defined(__linux__)
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "src/base/arithmetic.h"
#include "src/base/cache_folder.h"
#include "src/base/memory.h"
#include "src/base/record.h"

enum {
  BLOCK_SIZE = 4096,
  FREED_FRACTION = 4,  // of the limit, so that sweeps are rare
  USE_RESOLUTION_SECONDS = 60,
};

typedef struct listed_file {
  struct timespec used;
  uint64_t blocks;
  pcl_cache_name name;
} listed_file;

void pcl_cache_note_use(int entry, const struct stat *status) {
  if (llabs(time(NULL) - status->st_mtime) >= USE_RESOLUTION_SECONDS) futimens(entry, NULL);
}

// Appends a listed_file for each of ours.
static int list_files(int folder, pcl_text *out) {
  const int copy = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (copy < 0) return errno;
  DIR *listing = fdopendir(copy);
  if (!listing) {
    close(copy);
    return ENOMEM;
  }
  for (const struct dirent *found; (found = readdir(listing));) {
    struct stat status;
    if (!pcl_is_cache_name(found->d_name) || fstatat(folder, found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
      continue;
    listed_file file = {.used = status.st_mtim, .blocks = pcl_divide_up((uint64_t)status.st_size, BLOCK_SIZE)};
    memcpy(file.name.text, found->d_name, strlen(found->d_name));
    PCL_PUT(out, file);
  }
  closedir(listing);
  return out->truncated ? ENOMEM : 0;
}

static int most_recent_first(const void *first, const void *second) {
  const struct timespec a = ((const listed_file *)first)->used, b = ((const listed_file *)second)->used;
  return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                              : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// Keeps the most recent files that fit `budget`, and counts the blocks that stay.
static int sweep(int folder, uint64_t budget, uint64_t *out_kept) {
  pcl_text list = {0};
  const int error = list_files(folder, &list);
  listed_file *files = (listed_file *)list.data;
  const size_t count = error ? 0 : list.size / sizeof *files;
  if (count) qsort(files, count, sizeof *files, most_recent_first);
  *out_kept = 0;
  for (size_t i = 0, seen = 0; i < count; i++) {
    seen += files[i].blocks;
    if (seen <= budget || unlinkat(folder, files[i].name.text, 0) != 0) *out_kept += files[i].blocks;
  }
  pcl_text_clear(&list);
  return error;
}

static int add_to_tally(int tally, uint64_t length, uint64_t blocks) {
  const void *marks = pcl_allocate(blocks, 1);
  const int error = marks ? pcl_extend_file(tally, length, (pcl_bytes){marks, blocks}) : ENOMEM;
  pcl_free(marks);
  return error;
}

static uint64_t length_of(int tally) {
  struct stat status;
  return fstat(tally, &status) == 0 ? (uint64_t)status.st_size : 0;
}

// What others count during the sweep stays counted.
static int recount(int folder, int tally, uint64_t budget) {
  const uint64_t before = length_of(tally);
  uint64_t kept;
  const int error = sweep(folder, budget, &kept);
  if (error || kept == before) return error;
  const uint64_t after = length_of(tally);
  if (kept > before) return add_to_tally(tally, after, kept - before);
  return ftruncate(tally, (off_t)(kept + pcl_max(after, before) - before)) == 0 ? 0 : errno;
}

int pcl_cache_make_room(int folder, uint64_t entry_size, uint64_t limit) {
  const uint64_t blocks = pcl_divide_up(entry_size, BLOCK_SIZE), allowed = limit / BLOCK_SIZE;
  if (blocks > allowed) return EFBIG;
  struct stat status;
  const int tally = pcl_open_cache_file(folder, "tally", O_WRONLY | O_CREAT | O_APPEND, &status);
  if (tally < 0) return errno;
  const uint64_t used = (uint64_t)status.st_size;
  int error = 0;
  // An empty tally may have been deleted from a full folder. One sweep at a time is enough.
  if ((!used || used + blocks > allowed) && (flock(tally, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK))
    error = recount(folder, tally, allowed - pcl_max(blocks, allowed / FREED_FRACTION));
  if (!error) error = add_to_tally(tally, length_of(tally), blocks);
  close(tally);
  return error;
}
#endif
