#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/os.h"
#include "src/devices/vc4/firmware/system.h"

static int send_message(pcl_vc4_system *system, uint32_t *message) {
  return ioctl(((pcl_vc4_linux *)system)->mailbox, _IOWR(100, 0, char *), message) < 0 ? errno : 0;
}

static int map(pcl_vc4_system *system, uint32_t physical, size_t size, void **data) {
  *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, ((pcl_vc4_linux *)system)->memory, physical);
  return *data == MAP_FAILED ? errno : 0;
}

static void unmap(pcl_vc4_system *system, void *data, size_t size) {
  (void)system;
  munmap(data, size);
}

static bool linux_drives_the_gpu(const char *root) {
  char path[PATH_MAX], status[16];
  snprintf(path, sizeof path, "%s/proc/device-tree/soc/v3d@7ec00000/status", root);
  pcl_read_file_start(path, status, sizeof status);
  return strncmp(status, "ok", 2) == 0;
}

static int open_device(const char *root, const char *name, int flags, const char *needs, pcl_text *reason) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s%s", root, name);
  const int file = open(path, flags | O_CLOEXEC);
  if (file >= 0) return file;
  if (errno == ENOENT) {
    pcl_text_format(reason, "there is no %s, which Linux has on a Raspberry Pi", name);
  } else if (errno == EACCES || errno == EPERM) {
    pcl_text_format(reason, "opening %s needs %s", name, needs);
  } else {
    pcl_text_format(reason, "%s cannot be opened: %m", name);
  }
  return -1;
}

bool pcl_vc4_open_linux(const char *root, pcl_vc4_linux *out, pcl_text *reason) {
  if (linux_drives_the_gpu(root)) {
    pcl_text_format(reason, "Linux's vc4 driver owns the GPU: remove vc4-kms-v3d or vc4-fkms-v3d from config.txt");
    return false;
  }
  const int mailbox = open_device(root, "/dev/vcio", O_RDONLY, "membership of the group video", reason);
  if (mailbox < 0) return false;
  const int memory = open_device(root, "/dev/mem", O_RDWR | O_SYNC, "root", reason);
  if (memory < 0) {
    close(mailbox);
    return false;
  }
  *out = (pcl_vc4_linux){{send_message, map, unmap}, mailbox, memory};
  return true;
}

void pcl_vc4_close_linux(const pcl_vc4_linux *system) {
  close(system->mailbox);
  close(system->memory);
}
