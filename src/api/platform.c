#include "src/api/platform.h"

#include <portablecl.h>
#include <stdio.h>

#include "src/api/handles.h"
#include "src/api/info.h"
#include "src/base/background.h"
#include "src/base/cache.h"
#include "src/base/pool.h"
#include "src/base/settings.h"
#include "src/base/sync.h"
#include "src/base/words.h"
#include "src/exec/queue.h"

static struct _cl_platform_id the_platform;

static void offer(const pcl_device_ops *ops) {
  const cl_uint index = the_platform.device_count;
  for (cl_uint i = 0; i < index; i++)
    if (the_platform.devices[i].ops == ops) return;
  if (index == PCL_MAX_ROOT_DEVICES || ops->open(&the_platform.infos[index], &the_platform.log) != CL_SUCCESS) return;
  cl_device_id device = &the_platform.devices[the_platform.device_count++];
  pcl_object_init(&device->object, PCL_OBJECT_DEVICE, PCL_LIBRARY_REFERENCE + PCL_APPLICATION_REFERENCE, NULL);
  device->ops = ops;
  device->info = &the_platform.infos[index];
  device->compute_units = device->info->compute_units;
}

static void offer_by_name(pcl_word name) {
  const pcl_device_ops *const *entry = pcl_device_registry;
  while (*entry && !pcl_word_is(name, (*entry)->name)) entry++;
  if (*entry) {
    offer(*entry);
    return;
  }
  pcl_text_format(&the_platform.log, "PORTABLECL_DEVICES names \"%.*s\", but this library has only:", (int)name.size,
                  name.start);
  for (entry = pcl_device_registry; *entry; entry++) pcl_text_format(&the_platform.log, " %s", (*entry)->name);
  pcl_text_format(&the_platform.log, "\n");
}

static void start_library(void) {
  pcl_object_init(&the_platform.object, PCL_OBJECT_PLATFORM, PCL_LIBRARY_REFERENCE, NULL);
  pcl_settings_fix();
  uint32_t threads;
  if (!pcl_setting_thread_count(&threads, &the_platform.log) || !pcl_cache_configure(&the_platform.log)) return;
  if (!pcl_pool_configure(threads) || !pcl_background_configure() || !pcl_scheduler_configure()) {
    pcl_text_format(&the_platform.log, "out of host memory\n");
    return;
  }
  const char *names = pcl_setting_value(PCL_SETTING_DEVICES);
  if (names) {
    for (pcl_word name; pcl_next_word(&names, &name);) offer_by_name(name);
    return;
  }
  for (const pcl_device_ops *const *entry = pcl_device_registry; *entry; entry++)
    if ((*entry)->offered_by_default) offer(*entry);
}

cl_platform_id pcl_platform(void) {
  static pcl_once_flag once = PCL_ONCE_INIT;
  pcl_once(&once, start_library);
  return &the_platform;
}

// What NULL means is left to the implementation; here it is the one platform.
static cl_int check_platform(cl_platform_id platform) {
  return platform == pcl_platform() || !platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
  if (platforms ? num_entries == 0 : !num_platforms) return CL_INVALID_VALUE;
  cl_platform_id platform = pcl_platform();
  if (platforms) platforms[0] = platform;
  if (num_platforms) *num_platforms = 1;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, size_t param_value_size,
                         void *param_value, size_t *param_value_size_ret) {
  PCL_TRY(check_platform(platform));
  const pcl_info_row rows[] = {
      PCL_INFO_STRING(CL_PLATFORM_PROFILE, "FULL_PROFILE"),
      PCL_INFO_STRING(CL_PLATFORM_VERSION, PCL_OPENCL_VERSION),
      PCL_INFO(CL_PLATFORM_NUMERIC_VERSION, cl_version, CL_MAKE_VERSION(3, 0, 0)),
      PCL_INFO_STRING(CL_PLATFORM_NAME, PCL_NAME),
      PCL_INFO_STRING(CL_PLATFORM_VENDOR, PCL_NAME),
      PCL_INFO_STRING(CL_PLATFORM_EXTENSIONS, ""),
      PCL_INFO_EMPTY(CL_PLATFORM_EXTENSIONS_WITH_VERSION),
      PCL_INFO(CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong, 1),
  };
  return PCL_ANSWER(NULL, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int pcl_find_devices(cl_device_type type, cl_device_id out[PCL_MAX_ROOT_DEVICES], cl_uint *out_count) {
  const cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                               CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  if (type != CL_DEVICE_TYPE_ALL && (type == 0 || (type & ~known))) return CL_INVALID_DEVICE_TYPE;
  cl_platform_id platform = pcl_platform();
  *out_count = 0;
  for (cl_uint i = 0; i < platform->device_count; i++)
    if (type & (platform->infos[i].type | (i == 0 ? CL_DEVICE_TYPE_DEFAULT : 0)))
      out[(*out_count)++] = &platform->devices[i];
  return *out_count ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries, cl_device_id *devices,
                      cl_uint *num_devices) {
  PCL_TRY(check_platform(platform));
  if (devices ? num_entries == 0 : !num_devices) return CL_INVALID_VALUE;
  cl_device_id found[PCL_MAX_ROOT_DEVICES];
  cl_uint count = 0;
  const cl_int status = pcl_find_devices(device_type, found, &count);
  for (cl_uint i = 0; devices && i < count && i < num_entries; i++) devices[i] = found[i];
  if (num_devices) *num_devices = count;
  return status;
}

// Both are only hints, and between builds the compiler holds nothing worth freeing.
cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return platform ? check_platform(platform) : CL_INVALID_PLATFORM;
}

cl_int clUnloadCompiler(void) { return CL_SUCCESS; }

static cl_int override_with_number(pcl_setting setting, unsigned long long number) {
  char digits[24];
  (void)snprintf(digits, sizeof digits, "%llu", number);
  return pcl_setting_override(setting, digits);
}

cl_int portablecl_set_threads(cl_uint count) {
  if (count > PCL_MAX_THREADS) return CL_INVALID_VALUE;
  return override_with_number(PCL_SETTING_THREADS, count);
}

cl_int portablecl_set_devices(const char *names) { return pcl_setting_override(PCL_SETTING_DEVICES, names); }

cl_int portablecl_set_cpu(const char *level) { return pcl_setting_override(PCL_SETTING_CPU, level); }

cl_int portablecl_set_cache_dir(const char *path) { return pcl_setting_override(PCL_SETTING_CACHE_DIR, path); }

cl_int portablecl_set_cache_size(cl_ulong bytes) { return override_with_number(PCL_SETTING_CACHE_SIZE, bytes); }

const char *portablecl_startup_log(void) { return pcl_text_string(&pcl_platform()->log); }
