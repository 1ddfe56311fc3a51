#include "src/base/perf_map.h"

#if defined(__linux__)
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "src/base/cache_folder.h"
#include "src/base/log.h"
#include "src/base/output_file.h"

enum { MAX_NAME_SIZE = 400 };

void pcl_add_to_perf_map(pcl_bytes instructions, const char *name) {
  char path[48], line[MAX_NAME_SIZE + 48];
  (void)snprintf(path, sizeof path, "/tmp/perf-%lu.map", pcl_process_id());
  const int size = snprintf(line, sizeof line, "%" PRIxPTR " %zx %.*s\n", (uintptr_t)instructions.data,
                            instructions.size, MAX_NAME_SIZE, name);
  for (int i = 0; i < size - 1; i++)
    if ((unsigned char)line[i] < ' ') line[i] = '?';
  // Anyone can write to that folder, so the file is held to the cache's rules.
  struct stat status;
  const int file = pcl_open_cache_file(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, &status);
  const int error = file < 0 ? errno : pcl_extend_file(file, (uint64_t)status.st_size, (pcl_bytes){line, (size_t)size});
  if (file >= 0) close(file);
  if (error) pcl_log(PCL_LOG_WARNING, "cannot write %s: %s", path, strerror(error));
}
#endif
