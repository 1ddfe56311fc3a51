#include "src/api/platform.h"

#include <string.h>

#include "src/api/handles.h"
#include "src/api/info.h"
#include "src/base/background.h"
#include "src/base/cache.h"
#include "src/base/log.h"
#include "src/base/pool.h"
#include "src/base/settings.h"
#include "src/base/sync.h"
#include "src/base/tools.h"
#include "src/base/trace.h"
#include "src/base/words.h"
#include "src/exec/queue.h"

#define UNUSED_DEVICE_REFERENCES (PCL_LIBRARY_REFERENCE + PCL_APPLICATION_REFERENCE)

static struct _cl_platform_id the_platform;
static pcl_once_flag started = PCL_ONCE_INIT, others_opened = PCL_ONCE_INIT;

static void offer(const pcl_device_ops *ops) {
  const cl_uint index = the_platform.device_count;
  for (cl_uint i = 0; i < index; i++)
    if (the_platform.devices[i].ops == ops) return;
  if (index == PCL_MAX_ROOT_DEVICES || ops->open(&the_platform.infos[index], &the_platform.log) != CL_SUCCESS) return;
  cl_device_id device = &the_platform.devices[index];
  pcl_object_init(&device->object, PCL_OBJECT_DEVICE, UNUSED_DEVICE_REFERENCES, NULL);
  device->ops = ops;
  device->info = &the_platform.infos[index];
  device->compute_units = device->info->compute_units;
  device->home = ops->memory ? index + 1 : PCL_HOST_HOME;
  the_platform.device_count++;
  pcl_log(PCL_LOG_INFO, "device %s is %s, with %u compute units", ops->name, device->info->name, device->compute_units);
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

static void offer_defaults(bool processors) {
  for (const pcl_device_ops *const *entry = pcl_device_registry; *entry; entry++)
    if ((*entry)->offered_by_default && ((*entry)->type == CL_DEVICE_TYPE_CPU) == processors) offer(*entry);
}

static void open_devices(void) {
  uint32_t threads;
  if (!pcl_setting_thread_count(&threads, &the_platform.log) || !pcl_cache_configure(&the_platform.log)) return;
  if (!pcl_tools_configure(&the_platform.log) || !pcl_trace_open(&the_platform.log)) return;
  if (!pcl_pool_configure(threads) || !pcl_background_configure() || !pcl_scheduler_configure()) {
    pcl_text_format(&the_platform.log, "out of host memory\n");
    return;
  }
  const char *names = pcl_setting_value(PCL_SETTING_DEVICES);
  if (names) {
    for (pcl_word name; pcl_next_word(&names, &name);) offer_by_name(name);
    return;
  }
  offer_defaults(true);
  the_platform.has_others_to_open = true;
}

static void report_log_from(size_t offset) {
  for (const char *line = pcl_text_string(&the_platform.log) + offset, *end; (end = strchr(line, '\n')); line = end + 1)
    pcl_log(PCL_LOG_ERROR, "%.*s", (int)(end - line), line);
}

static void start_library(void) {
  the_platform = (struct _cl_platform_id){0};
  pcl_object_init(&the_platform.object, PCL_OBJECT_PLATFORM, PCL_LIBRARY_REFERENCE, NULL);
  pcl_settings_fix();
  open_devices();
  report_log_from(0);
}

cl_platform_id pcl_platform(void) {
  pcl_once(&started, start_library);
  return &the_platform;
}

// A card's driver can take hundreds of milliseconds to start, which a program that wants the CPU should not pay.
static void open_others(void) {
  const size_t reported = the_platform.log.size;
  if (the_platform.has_others_to_open) offer_defaults(false);
  report_log_from(reported);
}

cl_platform_id pcl_whole_platform(void) {
  cl_platform_id platform = pcl_platform();
  pcl_once(&others_opened, open_others);
  return platform;
}

// Every object holds a context or a sub-device, and those hold their devices.
bool pcl_platform_close(void) {
  for (cl_uint i = 0; i < the_platform.device_count; i++)
    if (atomic_load(&the_platform.devices[i].object.references) != UNUSED_DEVICE_REFERENCES) return false;
  for (cl_uint i = 0; i < the_platform.device_count; i++)
    if (the_platform.devices[i].ops->close) the_platform.devices[i].ops->close();
  the_platform.device_count = 0;
  pcl_text_clear(&the_platform.log);
  pcl_trace_close();
  pcl_settings_forget();
  started = others_opened = (pcl_once_flag)PCL_ONCE_INIT;
  return true;
}

// What NULL means is left to the implementation; here it is the one platform.
static cl_int check_platform(cl_platform_id platform) {
  if (platform == pcl_platform() || !platform) return CL_SUCCESS;
  return pcl_fail(NULL, CL_INVALID_PLATFORM, "the handle is not this library's platform");
}

static cl_int check_list(cl_uint capacity, const void *entries, const cl_uint *count) {
  if (entries ? capacity > 0 : count != NULL) return CL_SUCCESS;
  return pcl_fail(NULL, CL_INVALID_VALUE, "there is room for neither an entry nor the count");
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
  PCL_TRY(check_list(num_entries, (const void *)platforms, num_platforms));
  cl_platform_id platform = pcl_platform();
  if (platforms) platforms[0] = platform;
  if (num_platforms) *num_platforms = 1;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, size_t param_value_size,
                         void *param_value, size_t *param_value_size_ret) {
  PCL_TRY(check_platform(platform));
  const pcl_info_row rows[] = {
      PCL_INFO_STRING(CL_PLATFORM_PROFILE, pcl_has_compiler() ? "FULL_PROFILE" : "EMBEDDED_PROFILE"),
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

cl_int pcl_find_devices(cl_context context, cl_device_type type, cl_device_id out[PCL_MAX_ROOT_DEVICES],
                        cl_uint *out_count) {
  const cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                               CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  if (type != CL_DEVICE_TYPE_ALL && (type == 0 || (type & ~known))) {
    pcl_fail(context, CL_INVALID_DEVICE_TYPE, "the device type is unknown");
    return CL_INVALID_DEVICE_TYPE;
  }
  cl_platform_id platform = pcl_platform();
  if ((type & ~(CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_DEFAULT)) || !platform->device_count) pcl_whole_platform();
  *out_count = 0;
  for (cl_uint i = 0; i < platform->device_count; i++)
    if (type & (platform->devices[i].ops->type | (i == 0 ? CL_DEVICE_TYPE_DEFAULT : 0)))
      out[(*out_count)++] = &platform->devices[i];
  return *out_count ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries, cl_device_id *devices,
                      cl_uint *num_devices) {
  PCL_TRY(check_platform(platform));
  PCL_TRY(check_list(num_entries, (const void *)devices, num_devices));
  cl_device_id found[PCL_MAX_ROOT_DEVICES];
  cl_uint count = 0;
  const cl_int status = pcl_find_devices(NULL, device_type, found, &count);
  for (cl_uint i = 0; devices && i < count && i < num_entries; i++) devices[i] = found[i];
  if (num_devices) *num_devices = count;
  return status;
}

// Both are only hints, and between builds the compiler holds nothing worth freeing.
cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return platform ? check_platform(platform) : CL_INVALID_PLATFORM;
}

cl_int clUnloadCompiler(void) { return CL_SUCCESS; }
