#include "src/devices/cpu/device.h"

#include "src/base/arithmetic.h"
#include "src/base/machine.h"
#include "src/base/pool.h"
#include "src/base/settings.h"
#include "src/devices/common/extensions.h"
#include "src/devices/cpu/choice.h"
#include "src/devices/cpu/local_size.h"
#include "src/devices/cpu/run.h"

#define EMBEDDED_EXTENSIONS "cles_khr_int64 "

// The first are only for the embedded profile, which the lack of a compiler implies.
static const char extensions[] = EMBEDDED_EXTENSIONS PCL_FULL_EXTENSIONS;

const char *const pcl_cpu_extensions = extensions + sizeof EMBEDDED_EXTENSIONS - 1;

static pcl_machine machine;
static pcl_cpu_level level;

static cl_int open_cpu(pcl_device_info *out, pcl_text *log) {
  if (!pcl_setting_cpu_level(&level, log)) return CL_DEVICE_NOT_FOUND;
  pcl_describe_machine(&machine);
  const cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  const cl_device_fp_config full = ieee | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;
  const pcl_cpu_level_info *usable = &pcl_cpu_levels[pcl_usable_cpu_level(level)];
  const cl_device_fp_config single = ieee | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT | (usable->has_fma ? CL_FP_FMA : 0);
  *out = (pcl_device_info){
      .name = machine.processor_name[0] ? machine.processor_name : "CPU",
      .profile = pcl_has_compiler() ? "FULL_PROFILE" : "EMBEDDED_PROFILE",
      .language = {.address_bits = 8 * sizeof(void *),
                   .extensions = pcl_has_compiler() ? pcl_cpu_extensions : extensions},
      .compute_units = (cl_uint)pcl_max(pcl_pool_worker_count(), 1),
      .clock_mhz = machine.clock_mhz,
      .cache_line_size = 64,
      .cache_size = machine.cache_size,
      .memory_size = machine.memory_size,
      .max_allocation = machine.memory_size / 2,
      .local_memory_size = 256 << 10,
      .max_work_group_size = PCL_MAX_WORK_GROUP_SIZE,
      .preferred_work_group_multiple = 16,
      .sub_group_size = PCL_SUB_GROUP_SIZE,
      .max_image_2d_extent = 16384,
      .max_image_3d_extent = 2048,
      .max_image_array_size = 2048,
      .max_image_buffer_size = 1 << 27,
      .single_config = usable->flushes_denormals ? single & ~(cl_device_fp_config)CL_FP_DENORM : single,
      .double_config = full,
      .half_config = ieee,
      .svm_capabilities = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
                          CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS,
  };
  return CL_SUCCESS;
}

static cl_int load(pcl_module module, pcl_executable **out, pcl_text *log) {
  return pcl_cpu_executable_create(module, level, out, log);
}

const pcl_device_ops pcl_cpu_ops = {
    .name = "cpu",
    .type = CL_DEVICE_TYPE_CPU,
    .offered_by_default = true,
    .open = open_cpu,
    .load = load,
    .export_code = pcl_cpu_export_code,
    .choose_local_size = pcl_cpu_choose_local_size,
    .is_brief = pcl_cpu_is_brief,
    .prepare = pcl_cpu_prepare,
    .run = pcl_cpu_run,
};
