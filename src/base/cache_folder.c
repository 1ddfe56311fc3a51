#include "src/base/cache_folder.h"

#if defined(__linux__)
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include "src/base/memory.h"

enum { KEY_DIGITS = 32, MAX_DRAFTS = 256 };
static const char entry_suffix[] = ".pcl", draft_suffix[] = ".draft";

pcl_cache_name pcl_entry_name(pcl_digest key) {
  pcl_cache_name name;
  (void)snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64 "%s", key.high, key.low, entry_suffix);
  return name;
}

static pcl_cache_name draft_name(int number) {
  pcl_cache_name name;
  (void)snprintf(name.text, sizeof name.text, "%02x%s", number, draft_suffix);
  return name;
}

bool pcl_is_cache_name(const char *name) {
  const size_t digits = strspn(name, "0123456789abcdef");
  return (digits == KEY_DIGITS && strcmp(name + digits, entry_suffix) == 0) ||
         (digits == 2 && strcmp(name + digits, draft_suffix) == 0);
}

static bool is_private(const struct stat *status) {
  return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

// Only the last is ours. The others get the usual permissions, since other users may be meant to share them.
static int make_folders(const char *path) {
  if (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) return 0;
  if (errno != ENOENT) return errno;
  char *ancestor = pcl_duplicate(path, strlen(path) + 1);
  if (!ancestor) return ENOMEM;
  for (char *slash = strchr(ancestor + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(ancestor, S_IRWXU | S_IRWXG | S_IRWXO);
    *slash = '/';
  }
  pcl_free(ancestor);
  return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ? 0 : errno;
}

// What was opened is checked, not the path, which others may be able to redirect.
static int open_private(int folder, const char *name, int flags, mode_t type, struct stat *out_status) {
  const int file = openat(folder, name, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY, S_IRUSR | S_IWUSR);
  if (file < 0) return -1;
  if (fstat(file, out_status) == 0 && (out_status->st_mode & S_IFMT) == type && is_private(out_status)) return file;
  close(file);
  errno = EPERM;
  return -1;
}

int pcl_open_cache_folder(const char *path, bool creates, int *out_folder) {
  struct stat status;
  *out_folder = open_private(AT_FDCWD, path, O_RDONLY | O_DIRECTORY, S_IFDIR, &status);
  if (*out_folder >= 0) return 0;
  if (errno != ENOENT || !creates) return errno;
  const int error = make_folders(path);
  return error ? error : pcl_open_cache_folder(path, false, out_folder);
}

int pcl_open_cache_file(int folder, const char *name, int flags, struct stat *out_status) {
  return open_private(folder, name, flags, S_IFREG, out_status);
}

int pcl_extend_file(int file, uint64_t size, pcl_bytes content) {
  struct rlimit limit;  // passing it would raise a signal that ends the process
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size + content.size > limit.rlim_cur) return EFBIG;
  for (size_t done = 0; done < content.size;) {
    const ssize_t written = write(file, (const char *)content.data + done, content.size - done);
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) done += (size_t)written;
  }
  return 0;
}

// A writer locks its draft, and the system unlocks it when the writer dies. So the next writer takes over whatever a
// kill has left. Returns an empty file, or -1 with errno set, to EWOULDBLOCK if the draft is another's.
static int claim_draft(int folder, const char *name) {
  struct stat opened, named;
  const int file = pcl_open_cache_file(folder, name, O_WRONLY | O_CREAT, &opened);
  if (file < 0) return -1;
  // Without locks two writers may mix their entries, which readers then find damaged.
  const bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // Its last writer may have made an entry of it since it was opened.
  const bool is_ours =
      !is_taken && fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 && named.st_ino == opened.st_ino;
  if (is_ours && (named.st_size == 0 || ftruncate(file, 0) == 0)) return file;
  close(file);
  errno = EWOULDBLOCK;
  return -1;
}

// There is no fsync: what a power cut spoils is found damaged, and rebuilt.
int pcl_replace_entry(int folder, pcl_digest key, const pcl_bytes *pieces, size_t count) {
  for (int number = 0; number < MAX_DRAFTS; number++) {
    const pcl_cache_name draft = draft_name(number);
    const int file = claim_draft(folder, draft.text);
    if (file < 0 && errno == EWOULDBLOCK) continue;
    if (file < 0) return errno;
    int error = 0;
    for (size_t i = 0, size = 0; i < count && !error; size += pieces[i++].size)
      error = pcl_extend_file(file, size, pieces[i]);
    if (!error && renameat(folder, draft.text, folder, pcl_entry_name(key).text) != 0)
      error = errno == ENOENT ? 0 : errno;  // a sweep may evict a draft too
    if (error) unlinkat(folder, draft.text, 0);
    close(file);
    return error;
  }
  return EBUSY;
}
#endif
