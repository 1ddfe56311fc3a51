// The settings, from C or else from the environment. They are fixed when the library starts.
#ifndef PCL_BASE_SETTINGS_H_
#define PCL_BASE_SETTINGS_H_

#include <CL/cl.h>
#include <portablecl.h>
#include <stdbool.h>
#include <stdint.h>

#include "src/base/cpu_level.h"
#include "src/base/text.h"

typedef enum pcl_setting {
  PCL_SETTING_THREADS,
  PCL_SETTING_DEVICES,
  PCL_SETTING_CPU,
  PCL_SETTING_CACHE_DIR,
  PCL_SETTING_CACHE_SIZE,
  PCL_SETTING_CHECK,
  PCL_SETTING_DEBUG,
  PCL_SETTING_EXPLAIN,
  PCL_SETTING_DUMP,
  PCL_SETTING_TRACE,
  PCL_SETTING_PERF,
  PCL_SETTING_COUNT
} pcl_setting;

enum { PCL_MAX_THREADS = 1024, PCL_DEFAULT_CACHE_SIZE = 512 << 20 };

// Copies `value`; NULL defers to the environment again. CL_INVALID_OPERATION once the settings are fixed.
cl_int pcl_setting_override(pcl_setting setting, const char *value);

// What the application has supplied, or zeros.
extern struct pcl_host {
  struct pcl_job_system {
    portablecl_submit_function submit;
    void *user_data;
  } jobs;
  struct pcl_allocator {
    portablecl_allocate_function allocate;
    portablecl_deallocate_function deallocate;
    void *user_data;
  } allocator;
  struct pcl_log_recipient {
    portablecl_log_function receive;
    void *user_data;
  } log;
} pcl_host;

// Copies `value` over a member of pcl_host. CL_INVALID_OPERATION once the settings are fixed.
cl_int pcl_setting_supply(void *member, const void *value, size_t size);

// From now on nothing can be overridden or supplied.
void pcl_settings_fix(void);
// Goes back to how they were when the process began.
void pcl_settings_forget(void);

// NULL if it is unset or empty. A set-user-id program ignores the environment.
const char *pcl_setting_value(pcl_setting setting);

// Logs that the setting's value is not what `expected` describes.
void pcl_setting_reject(pcl_setting setting, const char *expected, pcl_text *log);

// The number of worker threads asked for, or one for each usable processor. False, and logged, if it is no such number.
bool pcl_setting_thread_count(uint32_t *out, pcl_text *log);

// The most capable instruction set to use. False, and logged, if it is not one of this architecture's.
bool pcl_setting_cpu_level(pcl_cpu_level *out, pcl_text *log);

// The cache's limit in bytes. False, and logged, if the setting is not a size.
bool pcl_setting_cache_size(uint64_t *out, pcl_text *log);

#endif  // PCL_BASE_SETTINGS_H_
