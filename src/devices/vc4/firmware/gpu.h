// The QPUs of a Raspberry Pi 0 to 3 and their memory, by way of the firmware. One thread at a time may use them. There
// is no MMU: what is launched can overwrite any memory, Linux's too.
#ifndef PCL_DEVICES_VC4_FIRMWARE_GPU_H_
#define PCL_DEVICES_VC4_FIRMWARE_GPU_H_

#include "src/base/vc4/program.h"
#include "src/devices/vc4/firmware/system.h"

// Linux gives up on any call after a second, and lets no other through meanwhile.
enum { PCL_VC4_LAUNCH_MILLISECONDS = 800 };

typedef struct pcl_vc4_block {
  void *data;
  uint32_t bus_address, size;
  uint32_t handle;  // the firmware's, or zero
} pcl_vc4_block;

typedef struct pcl_vc4_gpu {
  pcl_vc4_system *system;
  uint32_t memory_flags, memory_bytes, clock_hz;
  pcl_vc4_block records;
  bool turned_on;       // by us, so that they are ours to turn off
  bool may_be_running;  // a launch was not seen to end
} pcl_vc4_gpu;

// On failure these append the reason, and leave nothing to undo.
bool pcl_vc4_open_gpu(pcl_vc4_system *system, pcl_vc4_gpu *gpu, pcl_text *reason);
// Zeroed, in whole pages. The firmware keeps a block of its own that is not freed, even after the process has ended.
bool pcl_vc4_allocate_block(const pcl_vc4_gpu *gpu, size_t size, pcl_vc4_block *block, pcl_text *reason);

// Empties the GPU's caches, runs the programs and waits for an interrupt, which one of them must request once the
// others are done. After a launch that is not seen to end it restarts the QPUs, and if it cannot, no other launch
// starts.
bool pcl_vc4_run_programs(pcl_vc4_gpu *gpu, const pcl_vc4_program *programs, size_t count, pcl_text *reason);

// While a launch may be running, the memory is kept: nobody else must be given it.
void pcl_vc4_free_block(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block);
// For a process that is ending: gives back what would outlive it, but leaves the block mapped.
void pcl_vc4_abandon_block(const pcl_vc4_gpu *gpu, const pcl_vc4_block *block);
void pcl_vc4_close_gpu(const pcl_vc4_gpu *gpu);

#endif  // PCL_DEVICES_VC4_FIRMWARE_GPU_H_
