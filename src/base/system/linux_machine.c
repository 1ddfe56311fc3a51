#include "src/base/machine.h"

#if defined(__linux__)
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "src/base/arithmetic.h"
#include "src/base/os.h"
#include "src/base/words.h"

enum { MAX_PATH = 1024, MAX_PROCESSORS = 8192 };

static const char *next_line(const char *text) {
  text += strcspn(text, "\n");
  return *text ? text + 1 : text;
}

// Copies the value of the first line that reads "key : value", or nothing.
static void copy_field(const char *text, const char *key, char *value, size_t capacity) {
  value[0] = '\0';
  for (const char *line = text; *line; line = next_line(line)) {
    if (strncmp(line, key, strlen(key)) != 0) continue;
    const char *start = line + strlen(key) + strspn(line + strlen(key), " \t:");
    (void)snprintf(value, capacity, "%.*s", (int)strcspn(start, "\n"), start);
    return;
  }
}

static void read_setting(const char *folder, const char *name, char *text, size_t capacity) {
  char path[2 * MAX_PATH];
  (void)snprintf(path, sizeof path, "%s/%s", folder, name);
  pcl_read_file_start(path, text, capacity);
}

// In the file's own unit, or zero.
static uint64_t read_processor_figure(const char *name) {
  char text[32];
  read_setting("/sys/devices/system/cpu/cpu0", name, text, sizeof text);
  return strtoull(text, NULL, 10);
}

#if defined(__GLIBC__)
static uint64_t known_cache_size(void) {
  const long third = sysconf(_SC_LEVEL3_CACHE_SIZE), size = third > 0 ? third : sysconf(_SC_LEVEL2_CACHE_SIZE);
  return size > 0 ? (uint64_t)size : 0;
}
#else
static uint64_t known_cache_size(void) { return 0; }
#endif

// The C library knows it on few processors, but needs no /sys.
static uint64_t last_level_cache_size(void) {
  uint64_t size = known_cache_size();
  if (!size) size = read_processor_figure("cache/index3/size") << 10;
  if (!size) size = read_processor_figure("cache/index2/size") << 10;
  return size ? size : PCL_ASSUMED_CACHE_SIZE;
}

void pcl_describe_machine(pcl_machine *out) {
  char first_processor[4096], field[32];
  pcl_read_file_start("/proc/cpuinfo", first_processor, sizeof first_processor);
  copy_field(first_processor, "model name", out->processor_name, sizeof out->processor_name);
  copy_field(first_processor, "cpu MHz", field, sizeof field);
  out->clock_mhz =
      (uint32_t)(*field ? strtoul(field, NULL, 10) : read_processor_figure("cpufreq/cpuinfo_max_freq") / 1000);
  out->cache_size = last_level_cache_size();
  out->memory_size = pcl_min((uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE), PTRDIFF_MAX);
}

// No limit is spelt "max" in version 2 and -1 in version 1.
static uint64_t limit_of_group(const char *folder, bool is_version_2) {
  char text[64], *period_text = text;
  read_setting(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", text, sizeof text);
  const long long quota = strtoll(text, &period_text, 10);
  if (!is_version_2) {
    read_setting(folder, "cpu.cfs_period_us", text, sizeof text);
    period_text = text;
  }
  const long long period = strtoll(period_text, NULL, 10);
  return quota > 0 && period > 0 ? pcl_divide_up((uint64_t)quota, (uint64_t)period) : UINT32_MAX;
}

// A container may mount only its own group, at the root; walking up finds that too.
static uint64_t limit_of_ancestry(const char *root, const char *group, bool is_version_2) {
  char folder[MAX_PATH];
  const char *hierarchy = is_version_2 ? "" : "/cpu";
  const size_t mount_size = strlen(root) + strlen(hierarchy);
  (void)snprintf(folder, sizeof folder, "%s%s%.*s", root, hierarchy, (int)strcspn(group, "\n"), group);
  uint64_t limit = limit_of_group(folder, is_version_2);
  for (char *slash; (slash = strrchr(folder, '/')) && (size_t)(slash - folder) >= mount_size;) {
    *slash = '\0';
    limit = pcl_min(limit, limit_of_group(folder, is_version_2));
  }
  return limit;
}

uint32_t pcl_cgroup_processor_limit(const char *membership, const char *root) {
  uint64_t limit = UINT32_MAX;
  for (const char *line = membership; *line; line = next_line(line)) {  // "number:controllers:group"
    const char *names = line + strcspn(line, ":\n");
    if (*names++ != ':') continue;
    const size_t names_size = strcspn(names, ":\n");
    if (names[names_size] != ':') continue;
    char controllers[128];
    (void)snprintf(controllers, sizeof controllers, "%.*s", (int)names_size, names);
    if (names_size == 0 || pcl_has_word(controllers, "cpu"))
      limit = pcl_min(limit, limit_of_ancestry(root, names + names_size + 1, names_size == 0));
  }
  return (uint32_t)limit;
}

uint32_t pcl_usable_processors(void) {
  cpu_set_t mask[MAX_PROCESSORS / CPU_SETSIZE];
  const int allowed = sched_getaffinity(0, sizeof mask, mask) == 0 ? CPU_COUNT_S(sizeof mask, mask) : 1;
  char membership[4096];
  pcl_read_file_start("/proc/self/cgroup", membership, sizeof membership);
  return (uint32_t)pcl_min((uint64_t)allowed, pcl_cgroup_processor_limit(membership, "/sys/fs/cgroup"));
}
#endif
