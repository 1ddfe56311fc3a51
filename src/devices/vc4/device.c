#include "src/devices/vc4/device.h"

#include "src/base/printf_records.h"
#include "src/base/vc4/instruction.h"
#include "src/base/vc4/launch.h"
#include "src/devices/vc4/executable.h"
#include "src/devices/vc4/groups.h"
#include "src/devices/vc4/prepare.h"
#include "src/devices/vc4/run.h"
#include "src/devices/vc4/transfer.h"

enum { BROADCOM_VENDOR_ID = 0x14e4 };

// docs/raspberry-pi.md has the same.
static const char extensions[] =
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cles_khr_int64 __opencl_c_int64";

static pcl_vc4_session *session_of(const pcl_device_ops *ops) {
  return ops == &pcl_vc4_ops ? &pcl_vc4_hardware_session : &pcl_vc4_simulated_session;
}

static cl_int open_device(const pcl_device_ops *ops, pcl_device_info *out, pcl_text *log) {
  pcl_vc4_session *session = session_of(ops);
  pcl_vc4_capacity capacity;
  pcl_text reason = {0};
  const bool is_open = pcl_vc4_open_session(session, &capacity, &reason);
  if (!is_open) pcl_text_format(log, "device %s is absent: %s\n", ops->name, pcl_text_string(&reason));
  pcl_text_clear(&reason);
  if (!is_open) return CL_DEVICE_NOT_FOUND;
  *out = (pcl_device_info){
      .name = session->executor->name,
      .profile = "EMBEDDED_PROFILE",
      .language = {.address_bits = 32, .extensions = extensions},
      .compute_units = PCL_VC4_QPUS,
      .clock_mhz = capacity.clock_mhz,
      .cache_line_size = 64,
      .cache_size = 32 << 10,
      .memory_size = capacity.memory_bytes,
      .max_allocation = capacity.memory_bytes / 2,
      .local_memory_size = 64 << 10,
      .max_work_group_size = PCL_VC4_MAX_WORK_GROUP_SIZE,
      .preferred_work_group_multiple = 16,
      .sub_group_size = 1,
      .single_config = CL_FP_ROUND_TO_ZERO,
      .vendor = "Broadcom",
      .vendor_id = BROADCOM_VENDOR_ID,
      .cache_type = CL_READ_ONLY_CACHE,
      .printf_buffer_size = PCL_PRINTF_BUFFER_SIZE,
  };
  return CL_SUCCESS;
}

static cl_int allocate_in(pcl_vc4_session *session, size_t size, pcl_allocation *out, pcl_text *log) {
  pcl_vc4_memory *memory = pcl_vc4_allocate(session, size, log);
  if (!memory) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  *out = (pcl_allocation){memory->block.bus_address, size, memory};
  return CL_SUCCESS;
}

static void deallocate(const pcl_allocation *allocation) { pcl_vc4_free(allocation->handle); }

static bool is_brief(const pcl_launch *launch, const pcl_launch_header *header) {
  (void)launch;
  (void)header;
  return false;
}

static cl_int prepare(pcl_launch *launch, pcl_text *log) {
  return pcl_vc4_prepare(session_of(launch->device->ops), launch, log);
}

static cl_int run(pcl_launch *launch, bool briefly, pcl_text *log) {
  (void)briefly;
  return pcl_vc4_run(session_of(launch->device->ops), launch, log);
}

// The two devices differ only in their session, which three slots are not told.
#define DEFINE_DEVICE(ops, device_name)                                                                   \
  static cl_int ops##_open(pcl_device_info *out, pcl_text *log) { return open_device(&(ops), out, log); } \
  static void ops##_close(void) { pcl_vc4_close_session(session_of(&(ops))); }                            \
  static cl_int ops##_allocate(size_t size, pcl_allocation *out, pcl_text *log) {                         \
    return allocate_in(session_of(&(ops)), size, out, log);                                               \
  }                                                                                                       \
  static const pcl_memory_ops ops##_memory = {                                                            \
      .allocate = ops##_allocate, .deallocate = deallocate, .copy = pcl_vc4_copy, .fill = pcl_vc4_fill};  \
  const pcl_device_ops ops = {.name = (device_name),                                                      \
                              .type = CL_DEVICE_TYPE_GPU,                                                 \
                              .has_portable_code = true,                                                  \
                              .memory = &ops##_memory,                                                    \
                              .open = ops##_open,                                                         \
                              .close = ops##_close,                                                       \
                              .load = pcl_vc4_load,                                                       \
                              .export_code = pcl_vc4_export_code,                                         \
                              .choose_local_size = pcl_vc4_choose_local_size,                             \
                              .is_brief = is_brief,                                                       \
                              .prepare = prepare,                                                         \
                              .run = run}

DEFINE_DEVICE(pcl_vc4_ops, "vc4");
DEFINE_DEVICE(pcl_vc4_sim_ops, "vc4-sim");
