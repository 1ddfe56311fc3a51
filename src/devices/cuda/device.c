#include "src/devices/cuda/device.h"

#include "src/base/printf_records.h"
#include "src/base/status.h"
#include "src/devices/common/extensions.h"
#include "src/devices/cuda/card.h"
#include "src/devices/cuda/clock.h"
#include "src/devices/cuda/executable.h"
#include "src/devices/cuda/memory.h"
#include "src/devices/cuda/run.h"
#include "src/devices/cuda/staging.h"

enum { NVIDIA_PCI_ID = 0x10DE };

static cl_int open_cuda(pcl_device_info *out, pcl_text *log) {
  (void)log;  // a machine without a card is no error
  if (!pcl_has_compiler()) return CL_DEVICE_NOT_FOUND;
  PCL_TRY(pcl_open_card());
  const cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  *out = (pcl_device_info){
      .name = pcl_card.name,
      .vendor = "NVIDIA Corporation",
      .vendor_id = NVIDIA_PCI_ID,
      .profile = "FULL_PROFILE",
      .language = {.address_bits = 64, .extensions = PCL_FULL_EXTENSIONS},
      .compute_units = (cl_uint)pcl_card.multiprocessors,
      .clock_mhz = (cl_uint)pcl_card.clock_khz / 1000,
      .cache_line_size = 128,
      .cache_size = (cl_ulong)pcl_card.cache_size,
      .memory_size = pcl_card.memory_size,
      .max_allocation = pcl_card.memory_size / 2,
      .local_memory_size = PCL_CUDA_LOCAL_MEMORY_SIZE,
      .local_memory_type = CL_LOCAL,
      .printf_buffer_size = PCL_PRINTF_BUFFER_SIZE,
      .max_work_group_size = PCL_PTX_MAX_GROUP_SIZE,
      .preferred_work_group_multiple = PCL_PTX_WARP_SIZE,
      .sub_group_size = PCL_PTX_WARP_SIZE,
      .max_image_2d_extent = 16384,
      .max_image_3d_extent = 2048,
      .max_image_array_size = 2048,
      .max_image_buffer_size = 1 << 27,
      .single_config = ieee | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
      .double_config = ieee | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF,
      .half_config = ieee,
  };
  return CL_SUCCESS;
}

static void close_cuda(void) {
  pcl_close_cuda_printing();
  pcl_close_cuda_staging();
  pcl_close_cuda_clock();
  pcl_close_card();
}

const pcl_device_ops pcl_cuda_ops = {
    .name = "cuda",
    .type = CL_DEVICE_TYPE_GPU,
    .offered_by_default = true,
    .memory = &pcl_cuda_memory_ops,
    .stream = &pcl_cuda_stream_ops,
    .open = open_cuda,
    .close = close_cuda,
    .load = pcl_cuda_load,
    .export_code = pcl_cuda_export_code,
    .choose_local_size = pcl_choose_cuda_local_size,
    .is_brief = pcl_cuda_is_brief,
    .prepare = pcl_cuda_prepare,
    .run = pcl_cuda_run,
};
