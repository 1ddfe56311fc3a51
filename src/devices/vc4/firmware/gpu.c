#include "src/devices/vc4/firmware/gpu.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/status.h"
#include "src/base/vc4/instruction.h"
#include "src/devices/vc4/firmware/mailbox.h"
#include "src/devices/vc4/firmware/uncached.h"

enum { PAGE_BYTES = 4096, BCM2835 = 0, BCM2837 = 2, QPU_CLOCK = 5 };
enum { UNCACHED = 0x4, THROUGH_SYSTEM_L2 = 0xc, ZEROED = 0x10 };

static bool explain(int error, const char *goal, pcl_text *reason) {
  if (error) pcl_text_format(reason, "cannot %s: %s", goal, strerror(error));
  return !error;
}

// For undoing, where nothing is left to do about a failure.
static void tell(const pcl_vc4_gpu *gpu, pcl_vc4_tag tag, uint32_t value) {
  uint32_t ignored;
  pcl_vc4_call_firmware(gpu->system, tag, &value, 1, &ignored);
}

static void release(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block) {
  if (!block->handle) return;
  if (block->bus_address) tell(gpu, PCL_VC4_TAG_UNLOCK, block->handle);
  tell(gpu, PCL_VC4_TAG_RELEASE, block->handle);
}

static int allocate(const pcl_vc4_gpu *gpu, size_t size, pcl_vc4_block *block) {
  if (size > pcl_vc4_physical(UINT32_MAX)) return ENOMEM;
  block->size = pcl_round_up(pcl_max(size, 1), PAGE_BYTES);
  if (gpu->system->allocate) return gpu->system->allocate(gpu->system, block->size, &block->data, &block->bus_address);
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
    pcl_text_format(reason, "the GPU has no room for %zu bytes: %s sets its share", size,
                    gpu->system->allocate ? "cma in cmdline.txt" : "gpu_mem in config.txt");
  } else {
    explain(error, "allocate GPU memory", reason);
  }
  if (error) release(gpu, block);
  return !error;
}

void pcl_vc4_free_block(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block) {
  if (gpu->may_be_running) return;
  gpu->system->unmap(gpu->system, block->data, block->size);
  release(gpu, block);
}

void pcl_vc4_abandon_block(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block) {
  if (!gpu->may_be_running) release(gpu, block);
}

static unsigned chip_of(uint32_t revision) {
  const bool is_new_style = revision >> 23 & 1;
  return is_new_style ? revision >> 12 & 15 : BCM2835;
}

static int describe(pcl_vc4_gpu *gpu) {
  const uint32_t clock = QPU_CLOCK;
  PCL_TRY(pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_TOP_CLOCK, &clock, 1, &gpu->clock_hz));
  gpu->memory_bytes = gpu->system->allocatable_bytes;
  return gpu->system->allocate ? 0
                               : pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_MEMORY, NULL, 0, &gpu->memory_bytes);
}

// The QPUs may be on already, for another program or for one that was killed. Linux lets one launch through at a time.
static int turn_on(pcl_vc4_gpu *gpu) {
  const uint32_t on = 1;
  uint32_t were_on;
  PCL_TRY(pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_ENABLE, &on, 1, &were_on));
  gpu->turned_on = !were_on;
  return 0;
}

static void turn_off(const pcl_vc4_gpu *gpu) {
  if (gpu->turned_on) tell(gpu, PCL_VC4_TAG_ENABLE, 0);
}

// Returns an errno value, or zero.
static int execute(const pcl_vc4_gpu *gpu, const pcl_vc4_program *programs, size_t count, uint32_t *timed_out) {
  pcl_vc4_write_uncached(gpu->records.data, programs, count * sizeof *programs);
  const uint32_t no_flush = 0, request[] = {count, gpu->records.bus_address, no_flush, PCL_VC4_LAUNCH_MILLISECONDS};
  *timed_out = 0;
  return pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_EXECUTE, request, PCL_COUNT_OF(request), timed_out);
}

// Whether a program that only reports its end is seen to end.
static bool responds(const pcl_vc4_gpu *gpu) {
  // ldi irq, 1; nop, with the signal to end; nop; nop
  static const uint64_t code[] = {0xe00209a700000001, 0x300009e7009e7000, 0x100009e7009e7000, 0x100009e7009e7000};
  const uint32_t at = PAGE_BYTES / 2, address = gpu->records.bus_address + at;
  pcl_vc4_write_uncached((char *)gpu->records.data + at, code, sizeof code);
  uint32_t timed_out;
  return execute(gpu, &(pcl_vc4_program){address, address}, 1, &timed_out) == 0 && !timed_out;
}

bool pcl_vc4_open_gpu(pcl_vc4_system *system, pcl_vc4_gpu *gpu, pcl_text *reason) {
  uint32_t revision;
  if (!explain(pcl_vc4_call_firmware(system, PCL_VC4_TAG_REVISION, NULL, 0, &revision), "identify the board", reason)) {
    return false;
  }
  if (chip_of(revision) > BCM2837) {
    pcl_text_format(reason, "this board (revision %" PRIx32 ") has no VideoCore IV: only a Raspberry Pi 0 to 3 does",
                    revision);
    return false;
  }
  // Only the first chip's ARM sees the system's L2 cache.
  *gpu = (pcl_vc4_gpu){.system = system,
                       .memory_flags = ZEROED | (chip_of(revision) == BCM2835 ? THROUGH_SYSTEM_L2 : UNCACHED)};
  if (!explain(describe(gpu), "describe the GPU", reason) || !explain(turn_on(gpu), "enable the QPUs", reason))
    return false;
  if (!pcl_vc4_allocate_block(gpu, PAGE_BYTES, &gpu->records, reason)) {
    turn_off(gpu);
    return false;
  }
  if (responds(gpu)) return true;
  pcl_text_format(reason,
                  "cannot run a program on the QPUs: a driver may own them, or they may have hung until a reboot");
  pcl_vc4_close_gpu(gpu);
  return false;
}

void pcl_vc4_close_gpu(const pcl_vc4_gpu *gpu) {
  turn_off(gpu);
  pcl_vc4_free_block(gpu, &gpu->records);
}

// Only cutting their power stops the QPUs, and that fails if another user has them on too.
static bool restart(pcl_vc4_gpu *gpu) {
  const uint32_t off = 0;
  uint32_t stay_on;
  if (!gpu->turned_on || pcl_vc4_call_firmware(gpu->system, PCL_VC4_TAG_ENABLE, &off, 1, &stay_on) != 0) return false;
  gpu->turned_on = false;
  return !stay_on && turn_on(gpu) == 0 && responds(gpu);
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
  uint32_t timed_out;
  const int error = execute(gpu, programs, count, &timed_out);
  if (!error && !timed_out) return true;
  if (explain(error, "run programs on the GPU", reason))
    pcl_text_format(reason, "its work-groups did not end within %d ms", PCL_VC4_LAUNCH_MILLISECONDS);
  gpu->may_be_running = !restart(gpu);
  if (gpu->may_be_running) pcl_text_format(reason, ", and the GPU could not be restarted");
  return false;
}
