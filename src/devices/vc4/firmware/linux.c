#include "src/devices/vc4/firmware/system.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/arithmetic.h"
#include "src/base/os.h"

// The request of Linux's vc-sm-cma driver.
typedef struct shared_memory_request {
  uint32_t size, count, caching, padding;
  char name[32];
  int32_t file;
  uint32_t firmware_handle;
  uint64_t bus_address;
} shared_memory_request;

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

// The mapping keeps the memory, so a buffer costs no file descriptor.
static int allocate(pcl_vc4_system *system, size_t size, void **data, uint32_t *bus_address) {
  shared_memory_request request = {.size = (uint32_t)size, .count = 1, .name = "portablecl"};
  if (ioctl(((pcl_vc4_linux *)system)->memory, _IOR('J', 0x5A, shared_memory_request), &request) < 0) return errno;
  if (request.file < 0) return EMFILE;
  *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, request.file, 0);
  const int error = *data == MAP_FAILED ? errno : 0;
  close(request.file);
  if (!error) *bus_address = (uint32_t)request.bus_address;
  return error;
}

static uint32_t contiguous_bytes(const char *root) {
  static const char label[] = "CmaTotal:";
  char path[PATH_MAX], text[2048];
  snprintf(path, sizeof path, "%s/proc/meminfo", root);
  pcl_read_file_start(path, text, sizeof text);
  const char *line = strstr(text, label);
  return line ? (uint32_t)pcl_min(strtoul(line + sizeof label - 1, NULL, 10), 1 << 20) << 10 : 0;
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
    pcl_text_format(reason, "%s cannot be opened: %s", name, strerror(errno));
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
  *out = (pcl_vc4_linux){{send_message, map, unmap, allocate, contiguous_bytes(root)}, mailbox, -1};
  pcl_text both = {0};
  if (out->system.allocatable_bytes) {
    out->memory = open_device(root, "/dev/vcsm-cma", O_RDWR, "membership of the group video", &both);
    pcl_text_format(&both, ", and ");
  }
  if (out->memory < 0) {
    out->system.allocate = NULL;
    out->memory = open_device(root, "/dev/mem", O_RDWR | O_SYNC, "root", &both);
  }
  if (out->memory < 0) {
    pcl_text_format(reason, "%s", pcl_text_string(&both));
    close(mailbox);
  }
  pcl_text_clear(&both);
  return out->memory >= 0;
}

void pcl_vc4_close_linux(const pcl_vc4_linux *system) {
  close(system->mailbox);
  close(system->memory);
}
#else
bool pcl_vc4_open_linux(const char *root, pcl_vc4_linux *out, pcl_text *reason) {
  (void)root;
  (void)out;
  pcl_text_format(reason, "the Raspberry Pi's GPU can be reached only from Linux");
  return false;
}

void pcl_vc4_close_linux(const pcl_vc4_linux *system) { (void)system; }
#endif
