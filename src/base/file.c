#include "src/base/file.h"

#if defined(__linux__)
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/memory.h"

int pcl_read_open_file(int file, uint64_t size, pcl_bytes *out) {
  if (size > PCL_MAX_FILE_SIZE) return EFBIG;
  char *data = pcl_reallocate(NULL, size);
  if (!data) return ENOMEM;
  size_t done = 0;
  while (done < size) {
    const ssize_t got = read(file, data + done, size - done);
    if (got == 0) break;
    if (got > 0) {
      done += (size_t)got;
    } else if (errno != EINTR) {
      const int error = errno;
      pcl_free(data);
      return error;
    }
  }
  *out = (pcl_bytes){data, done};
  return 0;
}

// The file may have been replaced since it was found, so `status` is taken again.
static int read_regular_file(const char *path, struct stat *status, pcl_bytes *out) {
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0) return errno;
  const bool is_regular = fstat(file, status) == 0 && S_ISREG(status->st_mode);
  const int error = is_regular ? pcl_read_open_file(file, (uint64_t)status->st_size, out) : ENOENT;
  close(file);
  return error;
}

pcl_file pcl_read_file(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (pcl_file){.error = errno == ENOMEM ? ENOMEM : ENOENT};
  pcl_file file = {.is_folder = S_ISDIR(status.st_mode)};
  if (!file.is_folder) file.error = S_ISREG(status.st_mode) ? read_regular_file(path, &status, &file.content) : ENOENT;
  file.device = status.st_dev;
  file.inode = status.st_ino;
  file.modified = status.st_mtime;
  return file;
}
#endif
