#include "src/devices/cuda/card.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/log.h"
#include "src/base/os.h"
#include "src/base/status.h"
#include "src/base/sync.h"

// Those of the PTX that the compiler makes.
enum { LEAST_DRIVER_VERSION = 12010, LEAST_CAPABILITY = 70 };

enum { MAX_EXIT_DELAY_NS = 2000 * 1000 * 1000 };

struct pcl_card pcl_card;

static pcl_once_flag context_made = PCL_ONCE_INIT;
static cu_context context;
static cu_result context_result;

static atomic_uint entries;  // that have not been left
static atomic_bool is_exiting;
static _Thread_local unsigned own_entries;
static _Thread_local bool is_exiting_thread;

// It gives up on a thread that waits for an endless kernel.
static void empty_driver(void) {
  is_exiting_thread = true;
  atomic_store(&is_exiting, true);
  const uint64_t deadline = pcl_now_ns() + MAX_EXIT_DELAY_NS;
  while (atomic_load(&entries) > own_entries && pcl_now_ns() < deadline) pcl_thread_nap();
}

void pcl_guard_exit(void) { (void)atexit(empty_driver); }

static void forget_other_threads(void) { atomic_store(&entries, own_entries); }

static bool find_function(void *driver, const char *symbol, void *member) {
  void *function = dlsym(driver, symbol);
  memcpy(member, (const void *)&function, sizeof function);
  return function;
}

// The driver stays loaded for good, since it has threads of its own.
static bool load_driver(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  bool is_whole = driver;
#define FIND(name, suffix, ...) is_whole = is_whole && find_function(driver, #name #suffix, (void *)&pcl_card.name);
  CU_EACH_FUNCTION(FIND)
  return is_whole;
}

static cl_int describe_card(pcl_text *log) {
  struct pcl_card *card = &pcl_card;
  int major = 0, minor = 0;
  PCL_TRY(PCL_CU(log, cuInit, 0));
  PCL_TRY(PCL_CU(log, cuDriverGetVersion, &card->driver_version));
  PCL_TRY(PCL_CU(log, cuDeviceGet, &card->device, 0));
  PCL_TRY(PCL_CU(log, cuDeviceGetName, card->name, sizeof card->name, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceTotalMem, &card->memory_size, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceGetAttribute, &card->multiprocessors, CU_MULTIPROCESSOR_COUNT, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceGetAttribute, &card->clock_khz, CU_CLOCK_KHZ, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceGetAttribute, &card->cache_size, CU_L2_CACHE_SIZE, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceGetAttribute, &major, CU_CAPABILITY_MAJOR, card->device));
  PCL_TRY(PCL_CU(log, cuDeviceGetAttribute, &minor, CU_CAPABILITY_MINOR, card->device));
  card->capability = 10 * major + minor;
  if (card->driver_version >= LEAST_DRIVER_VERSION && card->capability >= LEAST_CAPABILITY) return CL_SUCCESS;
  pcl_text_format(log, "%s has compute capability %d.%d and a driver for CUDA %d.%d, but 7.0 and 12.1 are needed",
                  card->name, major, minor, card->driver_version / 1000, card->driver_version % 1000 / 10);
  return CL_DEVICE_NOT_FOUND;
}

cl_int pcl_open_card(void) {
  pcl_text log = {0};
  const bool has_driver = load_driver(),
             is_usable = has_driver && describe_card(&log) == CL_SUCCESS && pcl_fork_on_child(forget_other_threads);
  if (!is_usable)
    pcl_log(PCL_LOG_INFO, "there is no cuda device: %s", has_driver ? pcl_text_string(&log) : "no usable libcuda.so.1");
  pcl_text_clear(&log);
  return is_usable ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

// The primary context is the one that the application's own CUDA code uses. A second would take turns with it, and
// would not shield it from a fault. The stream does not wait for the application's.
static void make_context(void) {
  context_result = pcl_card.cuDevicePrimaryCtxRetain(&context, pcl_card.device);
  if (context_result == CU_SUCCESS) context_result = pcl_card.cuCtxPushCurrent(context);
  if (context_result != CU_SUCCESS) return;
  context_result = pcl_card.cuStreamCreate(&pcl_card.stream, CU_NON_BLOCKING);
  pcl_card.cuCtxPopCurrent(&(cu_context){NULL});
  pcl_guard_exit();
}

void pcl_close_card(void) {
  if (pcl_card.stream) pcl_card.cuStreamDestroy(pcl_card.stream);
  if (context) pcl_card.cuDevicePrimaryCtxRelease(pcl_card.device);
  pcl_card.stream = NULL;
  context = NULL;
  context_made = (pcl_once_flag)PCL_ONCE_INIT;
}

static void count_entry(int change) {
  own_entries += (unsigned)change;
  atomic_fetch_add(&entries, (unsigned)change);
}

static cl_int push_context(pcl_text *log) {
  if (atomic_load(&is_exiting) && !is_exiting_thread && own_entries == 1) return CL_OUT_OF_RESOURCES;
  pcl_once(&context_made, make_context);
  PCL_TRY(pcl_card_status(context_result, "making a context", log));
  return PCL_CU(log, cuCtxPushCurrent, context);
}

cl_int pcl_enter_card(pcl_text *log) {
  count_entry(1);
  const cl_int status = push_context(log);
  if (status != CL_SUCCESS) count_entry(-1);
  return status;
}

void pcl_leave_card(void) {
  pcl_card.cuCtxPopCurrent(&(cu_context){NULL});
  count_entry(-1);
}

cl_int pcl_card_status(cu_result result, const char *function, pcl_text *log) {
  if (result == CU_SUCCESS) return CL_SUCCESS;
  const char *text = NULL;
  pcl_card.cuGetErrorString(result, &text);
  if (log) pcl_text_format(log, "%s: %s (CUDA error %d)", function, text ? text : "unknown error", result);
  return CL_OUT_OF_RESOURCES;
}

void pcl_free_pinned(void *data) {
  if (!data || pcl_enter_card(NULL) != CL_SUCCESS) return;
  pcl_card.cuMemFreeHost(data);
  pcl_leave_card();
}

cl_int pcl_finish_card(pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  const cl_int status = PCL_CU(log, cuStreamSynchronize, pcl_card.stream);
  pcl_leave_card();
  return status;
}
