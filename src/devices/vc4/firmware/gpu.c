#include "src/devices/vc4/firmware/gpu.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/status.h"
#include "src/base/vc4/instruction.h"
#include "src/devices/vc4/firmware/mailbox.h"

enum { PAGE_BYTES = 4096, BCM2835 = 0, BCM2837 = 2 };
enum { UNCACHED = 0x4, THROUGH_SYSTEM_L2 = 0xc, ZEROED = 0x10 };

static bool explain(int error, const char *goal, pcl_text *reason) {
  char text[80];
  if (error) pcl_text_format(reason, "cannot %s: %s", goal, strerror_r(error, text, sizeof text));
  return !error;
}

// For undoing, where nothing is left to do about a failure.
static void tell(const pcl_vc4_gpu *gpu, pcl_vc4_tag tag, uint32_t value) {
  uint32_t ignored;
  pcl_vc4_call_firmware(gpu->system, tag, &value, 1, &ignored);
}

static void release(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block) {
  if (block->bus_address) tell(gpu, PCL_VC4_TAG_UNLOCK, block->handle);
  if (block->handle) tell(gpu, PCL_VC4_TAG_RELEASE, block->handle);
}

static int allocate(const pcl_vc4_gpu *gpu, size_t size, pcl_vc4_block *block) {
  if (size > pcl_vc4_physical(UINT32_MAX)) return ENOMEM;
  block->size = pcl_round_up(pcl_max(size, 1), PAGE_BYTES);
  const uint32_t request[] = {block->size, PAGE_BYTES, gpu->memory_flags};
  PCL_TRY(pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_ALLOCATE, request, PCL_COUNT_OF(request), &block->handle));
  if (!block->handle) return ENOMEM;
  PCL_TRY(pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_LOCK, &block->handle, 1, &block->bus_address));
  if (!block->bus_address) return ENOMEM;
  return gpu->system->map(gpu->system, pcl_vc4_physical(block->bus_address), block->size, &block->data);
}

bool pcl_vc4_allocate_block(const pcl_vc4_gpu *gpu, size_t size, pcl_vc4_block *block, pcl_text *reason) {
  *block = (pcl_vc4_block){0};
  const int error = allocate(gpu, size, block);
  if (error == ENOMEM) {
    pcl_text_format(reason, "the GPU has no room for %zu bytes: gpu_mem in config.txt sets its share", size);
  } else {
    explain(error, "allocate GPU memory", reason);
  }
  if (error) release(gpu, block);
  return !error;
}

void pcl_vc4_free_block(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block) {
  gpu->system->unmap(gpu->system, block->data, block->size);
  if (!gpu->may_be_running) release(gpu, block);
}

static unsigned chip_of(uint32_t revision) {
  const bool is_new_style = revision >> 23 & 1;
  return is_new_style ? revision >> 12 & 15 : BCM2835;
}

bool pcl_vc4_open_gpu(pcl_vc4_system *system, pcl_vc4_gpu *gpu, pcl_text *reason) {
  uint32_t revision, refusal;
  if (!explain(pcl_vc4_call_firmware(system, PCL_VC4_TAG_REVISION, NULL, 0, &revision), "identify the board", reason)) {
    return false;
  }
  if (chip_of(revision) > BCM2837) {
    pcl_text_format(reason, "this board (revision %" PRIx32 ") has no VideoCore IV: only a Raspberry Pi 0 to 3 does",
                    revision);
    return false;
  }
  const uint32_t on = 1;
  if (!explain(pcl_vc4_call_firmware(system, PCL_VC4_TAG_ENABLE, &on, 1, &refusal), "enable the QPUs", reason))
    return false;
  if (refusal) {
    pcl_text_format(reason, "the firmware will not enable the QPUs: another program or driver may be using them");
    return false;
  }
  // Only the first chip's ARM sees the system's L2 cache.
  *gpu = (pcl_vc4_gpu){.system = system,
                       .memory_flags = ZEROED | (chip_of(revision) == BCM2835 ? THROUGH_SYSTEM_L2 : UNCACHED)};
  if (pcl_vc4_allocate_block(gpu, PCL_VC4_QPUS * sizeof(pcl_vc4_program), &gpu->records, reason)) return true;
  tell(gpu, PCL_VC4_TAG_ENABLE, 0);
  return false;
}

void pcl_vc4_close_gpu(const pcl_vc4_gpu *gpu) {
  pcl_vc4_free_block(gpu, &gpu->records);
  tell(gpu, PCL_VC4_TAG_ENABLE, 0);
}

bool pcl_vc4_run_programs(pcl_vc4_gpu *gpu, const pcl_vc4_program *programs, size_t count, pcl_text *reason) {
  if (count < 1 || count > PCL_VC4_QPUS) {
    pcl_text_format(reason, "a launch takes 1 to %d programs, not %zu", PCL_VC4_QPUS, count);
    return false;
  }
  if (gpu->may_be_running) {
    pcl_text_format(reason, "an earlier launch may still be running on the GPU");
    return false;
  }
  memcpy(gpu->records.data, programs, count * sizeof *programs);
  const uint32_t no_flush = 0, request[] = {count, gpu->records.bus_address, no_flush, PCL_VC4_LAUNCH_MILLISECONDS};
  uint32_t timed_out = 0;
  const int error = pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_EXECUTE, request, PCL_COUNT_OF(request), &timed_out);
  gpu->may_be_running = error || timed_out;
  if (timed_out) pcl_text_format(reason, "the launch did not end within %d ms", PCL_VC4_LAUNCH_MILLISECONDS);
  return explain(error, "run programs on the GPU", reason) && !timed_out;
}
