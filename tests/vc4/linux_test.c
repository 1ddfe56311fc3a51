// Ordinary files in a temporary folder stand in for the devices.
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "src/devices/vc4/firmware/gpu.h"
#include "tests/support/test.h"

static void enter_empty_folder(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/pi.XXXXXX", getenv("TEST_TMPDIR") ? getenv("TEST_TMPDIR") : "/tmp");
  CHECK(mkdtemp(path) && chdir(path) == 0 && mkdir("dev", 0700) == 0);
}

static void put(const char *path, off_t offset, const char *text) {
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  CHECK(file >= 0 && pwrite(file, text, strlen(text) + 1, offset) > 0 && close(file) == 0);
}

static void check_declines(const char *part) {
  pcl_vc4_linux system;
  pcl_text reason = {0};
  const int free_file = dup(0);
  CHECK(free_file >= 0 && close(free_file) == 0);
  CHECK(!pcl_vc4_open_linux(".", &system, &reason));
  CHECK_CONTAINS(pcl_text_string(&reason), part);
  CHECK_EQ(fcntl(free_file, F_GETFD), -1);
}

TEST(linux_declines_with_the_reason) {
  enter_empty_folder();
  check_declines("there is no /dev/vcio");
  put("dev/vcio", 0, "");
  check_declines("there is no /dev/mem");

  const char *const folders[] = {"proc", "proc/device-tree", "proc/device-tree/soc",
                                 "proc/device-tree/soc/v3d@7ec00000"};
  for (int i = 0; i < 4; i++) CHECK(mkdir(folders[i], 0700) == 0);
  put("proc/device-tree/soc/v3d@7ec00000/status", 0, "okay");
  check_declines("vc4-kms-v3d");
  put("proc/device-tree/soc/v3d@7ec00000/status", 0, "disabled");
  CHECK(mkdir("dev/mem", 0700) == 0);
  check_declines("/dev/mem cannot be opened: Is a directory");

  // Root could open anything, so the test gives up its capabilities.
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
  CHECK(chmod("dev/vcio", 0) == 0 && syscall(SYS_capset, &header, none) == 0);
  check_declines("group video");
}

TEST(linux_maps_physical_memory_and_reports_a_mailbox_that_does_not_answer) {
  enter_empty_folder();
  put("dev/vcio", 0, "");
  put("dev/mem", 1 << 16, "here");
  pcl_vc4_linux linux_system;
  pcl_text reason = {0};
  CHECK(pcl_vc4_open_linux(".", &linux_system, &reason));
  pcl_vc4_system *system = &linux_system.system;
  void *data;
  CHECK_EQ(system->map(system, 1 << 16, 4096, &data), 0);
  CHECK_STRING(data, "here");
  system->unmap(system, data, 4096);
  CHECK_EQ(system->map(system, 1, 4096, &data), EINVAL);

  pcl_vc4_gpu gpu;
  CHECK(!pcl_vc4_open_gpu(system, &gpu, &reason));
  CHECK_CONTAINS(reason.data, "cannot identify the board");
  pcl_vc4_close_linux(&linux_system);
}

TEST(linux_prefers_its_own_contiguous_memory) {
  enter_empty_folder();
  put("dev/vcio", 0, "");
  CHECK(mkdir("proc", 0700) == 0);
  put("proc/meminfo", 0, "MemTotal:  948304 kB\nCmaTotal:   65536 kB\nCmaFree:  60000 kB\n");
  check_declines("there is no /dev/vcsm-cma, which Linux has on a Raspberry Pi, and there is no /dev/mem");
  put("dev/mem", 0, "");
  put("dev/vcsm-cma", 0, "");
  pcl_vc4_linux linux_system;
  pcl_text reason = {0};
  CHECK(pcl_vc4_open_linux(".", &linux_system, &reason));
  pcl_vc4_system *system = &linux_system.system;
  CHECK_EQ(system->allocatable_bytes, 64 << 20);
  void *data;
  uint32_t address;
  CHECK_EQ(system->allocate(system, 4096, &data, &address), ENOTTY);
  pcl_vc4_close_linux(&linux_system);
}
