// What runs QPU programs and holds their memory: a Raspberry Pi, or the simulator.
#ifndef PCL_DEVICES_VC4_EXECUTOR_H_
#define PCL_DEVICES_VC4_EXECUTOR_H_

#include "src/devices/vc4/firmware/gpu.h"

typedef struct pcl_vc4_capacity {
  uint32_t memory_bytes, clock_mhz;
} pcl_vc4_capacity;

// One thread at a time calls these. On failure they append the reason.
typedef struct pcl_vc4_executor {
  const char *name;  // for CL_DEVICE_NAME
  // Its state is outside the process, so a child of fork cannot use it, and it must be given back at exit.
  bool is_hardware;
  bool (*open)(pcl_vc4_capacity *out, pcl_text *reason);
  void (*close)(void);
  // Zeroed, and a whole number of cache lines at the start of a page.
  bool (*allocate)(size_t size, pcl_vc4_block *out, pcl_text *reason);
  void (*deallocate)(const pcl_vc4_block *block);
  // Of hardware: see pcl_vc4_abandon_block.
  void (*abandon)(const pcl_vc4_block *block);
  // Runs the programs from empty caches, for at most PCL_VC4_LAUNCH_MILLISECONDS. Gives the time on the GPU's clock.
  bool (*run)(const pcl_vc4_program *programs, size_t count, uint64_t *out_ns, pcl_text *reason);
} pcl_vc4_executor;

extern const pcl_vc4_executor pcl_vc4_hardware, pcl_vc4_simulation;

#endif  // PCL_DEVICES_VC4_EXECUTOR_H_
