#include "src/base/settings.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/machine.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/sync.h"

static const char *const variable_names[PCL_SETTING_COUNT] = {
    [PCL_SETTING_THREADS] = "PORTABLECL_THREADS",
    [PCL_SETTING_DEVICES] = "PORTABLECL_DEVICES",
    [PCL_SETTING_CPU] = "PORTABLECL_CPU",
    [PCL_SETTING_CACHE_DIR] = "PORTABLECL_CACHE_DIR",
    [PCL_SETTING_CACHE_SIZE] = "PORTABLECL_CACHE_SIZE",
    [PCL_SETTING_CHECK] = "PORTABLECL_CHECK",
    [PCL_SETTING_DEBUG] = "PORTABLECL_DEBUG",
    [PCL_SETTING_EXPLAIN] = "PORTABLECL_EXPLAIN",
    [PCL_SETTING_DUMP] = "PORTABLECL_DUMP",
    [PCL_SETTING_TRACE] = "PORTABLECL_TRACE",
    [PCL_SETTING_PERF] = "PORTABLECL_PERF",
};

static pcl_lock *const lock = &pcl_locks[PCL_LOCK_SETTINGS];
static char *overrides[PCL_SETTING_COUNT];
static bool are_fixed;
struct pcl_host pcl_host;

cl_int pcl_setting_override(pcl_setting setting, const char *value) {
  char *copy = value ? pcl_duplicate(value, strlen(value) + 1) : NULL;
  if (value && !copy) return CL_OUT_OF_HOST_MEMORY;
  pcl_acquire(lock);
  const bool too_late = are_fixed;
  pcl_free(too_late ? copy : overrides[setting]);
  if (!too_late) overrides[setting] = copy;
  pcl_unlock(lock);
  return too_late ? CL_INVALID_OPERATION : CL_SUCCESS;
}

cl_int pcl_setting_supply(void *member, const void *value, size_t size) {
  pcl_acquire(lock);
  const bool too_late = are_fixed;
  if (!too_late) memcpy(member, value, size);
  pcl_unlock(lock);
  return too_late ? CL_INVALID_OPERATION : CL_SUCCESS;
}

void pcl_settings_forget(void) {
  pcl_acquire(lock);
  for (int i = 0; i < PCL_SETTING_COUNT; i++) {
    pcl_free(overrides[i]);
    overrides[i] = NULL;
  }
  pcl_host = (struct pcl_host){0};
  are_fixed = false;
  pcl_unlock(lock);
}

void pcl_settings_fix(void) {
  pcl_acquire(lock);
  are_fixed = true;
  pcl_unlock(lock);
}

const char *pcl_setting_value(pcl_setting setting) {
  const char *value = overrides[setting] ? overrides[setting] : pcl_environment_variable(variable_names[setting]);
  return value && *value ? value : NULL;
}

void pcl_setting_reject(pcl_setting setting, const char *expected, pcl_text *log) {
  pcl_text_format(log, "%s is \"%s\": expected %s\n", variable_names[setting], pcl_setting_value(setting), expected);
}

bool pcl_setting_thread_count(uint32_t *out, pcl_text *log) {
  const char *value = pcl_setting_value(PCL_SETTING_THREADS);
  if (!value) {
    *out = (uint32_t)pcl_min(pcl_usable_processors(), PCL_MAX_THREADS);
    return true;
  }
  char *end;
  const long count = strtol(value, &end, 10);
  if (*end || count < 0 || count > PCL_MAX_THREADS) {
    pcl_setting_reject(PCL_SETTING_THREADS, "a number from 0 to 1024", log);
    return false;
  }
  *out = (uint32_t)count;
  return true;
}

bool pcl_setting_cpu_level(pcl_cpu_level *out, pcl_text *log) {
  const char *value = pcl_setting_value(PCL_SETTING_CPU);
  *out = PCL_CPU_NATIVE;
  if (!value) return true;
  const pcl_cpu_level lowest = pcl_cpu_levels[pcl_usable_cpu_level(PCL_CPU_NATIVE)].lowest;
  if (pcl_find_cpu_level(value, out) && (*out == PCL_CPU_NATIVE || pcl_cpu_levels[*out].lowest == lowest)) return true;
  pcl_text expected = {0};
  for (pcl_cpu_level level = lowest; pcl_cpu_levels[level].lowest == lowest; level++)
    pcl_text_format(&expected, "%s%s", level == lowest ? "" : ", ", pcl_cpu_levels[level].name);
  pcl_text_format(&expected, " or native");
  pcl_setting_reject(PCL_SETTING_CPU, pcl_text_string(&expected), log);
  pcl_text_clear(&expected);
  return false;
}

bool pcl_setting_cache_size(uint64_t *out, pcl_text *log) {
  const char *value = pcl_setting_value(PCL_SETTING_CACHE_SIZE);
  *out = PCL_DEFAULT_CACHE_SIZE;
  if (!value) return true;
  static const char units[] = "KkMmGg";
  const char *suffix = value + strspn(value, "0123456789");
  const char *unit = *suffix && !suffix[1] ? strchr(units, *suffix) : NULL;
  if (suffix == value || (*suffix && !unit)) {
    pcl_setting_reject(PCL_SETTING_CACHE_SIZE, "a number of bytes, which may end in K, M or G", log);
    return false;
  }
  const uint64_t unit_size = unit ? UINT64_C(1024) << (10 * ((unit - units) / 2)) : 1;
  *out = pcl_saturating_mad(strtoull(value, NULL, 10), unit_size, 0);
  return true;
}
