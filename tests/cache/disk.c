#include "tests/cache/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

disk_fault fault;
atomic_int faulty_write;

static int fail_with(int error) {
  errno = error;
  return -1;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-redundant-parentheses)
__typeof__(write) __real_write;
ssize_t __wrap_write(int file, const void *data, size_t size) {
  if (fault == NO_FAULT) return __real_write(file, data, size);
  const int turn = faulty_write--;
  if (turn < 0 && fault == FULL) return fail_with(ENOSPC);
  const ssize_t written = __real_write(file, data, turn ? size : size / 2);
  while (!turn && fault == STALLED) pause();
  if (!turn && fault != FULL) raise(fault == KILLED ? SIGKILL : SIGSTOP);
  return written;
}

__typeof__(openat) __real_openat;
int __wrap_openat(int folder, const char *name, int flags, mode_t mode) {
  return fault == READ_ONLY && (flags & O_ACCMODE) != O_RDONLY ? fail_with(EROFS)
                                                               : __real_openat(folder, name, flags, mode);
}

__typeof__(mkdir) __real_mkdir;
int __wrap_mkdir(const char *path, mode_t mode) {
  return fault == READ_ONLY ? fail_with(EROFS) : __real_mkdir(path, mode);
}
// NOLINTEND(bugprone-reserved-identifier,readability-redundant-parentheses)

void write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "w");
  CHECK_MESSAGE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

unsigned char *read_file(const char *path, size_t *out_size) {
  struct stat status;
  FILE *file = fopen(path, "r");
  CHECK_MESSAGE(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
  unsigned char *data = malloc((size_t)status.st_size + 1);
  *out_size = fread(data, 1, (size_t)status.st_size, file);
  fclose(file);
  return data;
}

glob_t find_files(const char *pattern) {
  glob_t paths = {0};
  glob(pattern, 0, NULL, &paths);
  return paths;
}

const char *in_cache(const char *name) {
  static char path[256];
  snprintf(path, sizeof path, "cache/portablecl-%u/%s", (unsigned)geteuid(), name);
  return path;
}

void age_cache(int seconds) {
  const glob_t paths = find_files(in_cache("*"));
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    struct stat status;
    CHECK_EQ(stat(paths.gl_pathv[i], &status), 0);
    status.st_mtim.tv_sec -= seconds;
    CHECK_EQ(utimensat(AT_FDCWD, paths.gl_pathv[i], (struct timespec[]){status.st_mtim, status.st_mtim}, 0), 0);
  }
}
