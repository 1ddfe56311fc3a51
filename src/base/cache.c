// An entry's file is its record and then a seal: the digest of its key and its record.
#include "src/base/cache.h"

#if defined(__linux__)
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "src/base/arithmetic.h"
#include "src/base/cache_folder.h"
#include "src/base/cache_limit.h"
#include "src/base/file.h"
#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/settings.h"
#include "src/base/sync.h"

static char path[PATH_MAX];  // absolute, or empty
static uint64_t size_limit;
static atomic_bool has_warned;

// Each user has a folder inside the named one, so that several can share that.
static int set_path(const char *named) {
  if (named[0] != '/' && !getcwd(path, sizeof path)) return errno;
  const size_t used = strlen(path), room = sizeof path - used;
  const int size = snprintf(path + used, room, "%s%s/portablecl-%u", used ? "/" : "", named, (unsigned)geteuid());
  return (size_t)size < room ? 0 : ENAMETOOLONG;
}

static void warn(const char *folder, int error) {
  if (atomic_exchange_explicit(&has_warned, true, memory_order_relaxed)) return;
  const char *reason = error == EPERM   ? "it must belong to this user, and be writable by no one else"
                       : error == EFBIG ? "an entry is larger than the cache's limit, or than the limit on files"
                                        : strerror(error);
  pcl_log(PCL_LOG_WARNING, "the kernel cache cannot use \"%s\": %s", folder, reason);
}

bool pcl_cache_configure(pcl_text *log) {
  path[0] = '\0';
  atomic_store_explicit(&has_warned, false, memory_order_relaxed);
  if (!pcl_setting_cache_size(&size_limit, log)) return false;
  const char *named = pcl_setting_value(PCL_SETTING_CACHE_DIR);
  const int error = named ? set_path(named) : 0;
  if (error) {
    path[0] = '\0';
    warn(named, error);
  }
  return true;
}

bool pcl_cache_is_on(void) { return path[0]; }

// Removes the seal.
static bool unseal(pcl_digest key, pcl_bytes *entry) {
  if (entry->size < sizeof(pcl_digest)) return false;
  entry->size -= sizeof(pcl_digest);
  const pcl_digest seal = pcl_digest_add(key, *entry);
  return memcmp((const char *)entry->data + entry->size, &seal, sizeof seal) == 0;
}

static pcl_bytes read_entry(int folder, pcl_digest key) {
  struct stat status;
  const int file = pcl_open_cache_file(folder, pcl_entry_name(key).text, O_RDONLY, &status);
  if (file < 0) return (pcl_bytes){0};
  pcl_bytes entry = {0};
  const bool is_sound = pcl_read_open_file(file, (uint64_t)status.st_size, &entry) == 0 && unseal(key, &entry);
  if (is_sound && size_limit) pcl_cache_note_use(file, &status);
  close(file);
  if (is_sound) return entry;
  pcl_free(entry.data);
  return (pcl_bytes){0};
}

pcl_bytes pcl_cache_find(pcl_digest key) {
  pcl_bytes entry = {0};
  if (!pcl_cache_is_on()) return entry;
  int folder;
  const int error = pcl_open_cache_folder(path, false, &folder);
  if (error && error != ENOENT) warn(path, error);
  if (error) return entry;
  entry = read_entry(folder, key);
  close(folder);
  return entry;
}

static int write_entry(pcl_digest key, pcl_bytes record) {
  const pcl_digest seal = pcl_digest_add(key, record);
  const pcl_bytes pieces[] = {record, PCL_BYTES_OF(seal)};
  const uint64_t size = record.size + sizeof seal;
  if (size > PCL_MAX_FILE_SIZE) return EFBIG;
  int folder, error = pcl_open_cache_folder(path, true, &folder);
  if (error) return error;
  error = pcl_cache_make_room(folder, size, size_limit);
  if (!error) error = pcl_replace_entry(folder, key, pieces, PCL_COUNT_OF(pieces));
  close(folder);
  return error;
}

void pcl_cache_store(pcl_digest key, const pcl_text *record) {
  if (!pcl_cache_is_on() || !size_limit) return;
  pcl_fork_block();  // a child would inherit the locks on the files
  const int error = record->truncated ? ENOMEM : write_entry(key, pcl_record_bytes(record));
  pcl_fork_unblock();
  if (error) warn(path, error);
}
#endif
