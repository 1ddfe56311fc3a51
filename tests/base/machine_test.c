#include "src/base/machine.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

static void enter_empty_folder(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/cgroup.XXXXXX", getenv("TEST_TMPDIR") ? getenv("TEST_TMPDIR") : P_tmpdir);
  CHECK(mkdtemp(path) && chdir(path) == 0);
}

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(cgroup_version_2_takes_the_tightest_ancestor) {
  enter_empty_folder();
  CHECK(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0);
  write_file("a/b/cpu.max", "max 100000\n");
  CHECK_EQ(pcl_cgroup_processor_limit("0::/a/b\n", "."), UINT32_MAX);
  write_file("a/cpu.max", "250000 100000\n");
  write_file("cpu.max", "800000 100000\n");
  CHECK_EQ(pcl_cgroup_processor_limit("0::/a/b\n", "."), 3);
}

TEST(cgroup_version_1_is_found_where_a_container_mounts_it) {
  enter_empty_folder();
  CHECK(mkdir("cpu", 0700) == 0);
  write_file("cpu/cpu.cfs_period_us", "100000\n");
  write_file("cpu/cpu.cfs_quota_us", "-1\n");
  const char *membership = "nonsense\n5:cpuset:/x\n4:cpu,cpuacct:/docker/123\n";
  CHECK_EQ(pcl_cgroup_processor_limit(membership, "."), UINT32_MAX);
  write_file("cpu/cpu.cfs_quota_us", "50000\n");
  CHECK_EQ(pcl_cgroup_processor_limit(membership, "."), 1);
  CHECK_EQ(pcl_cgroup_processor_limit("5:cpuset:/x\n", "."), UINT32_MAX);
}

TEST(the_affinity_mask_limits_the_processors) {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  CPU_SET(sched_getcpu(), &mask);
  CHECK_EQ(sched_setaffinity(0, sizeof mask, &mask), 0);
  CHECK_EQ(pcl_usable_processors(), 1);
}
