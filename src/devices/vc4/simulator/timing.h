// The cycle model, in clocks. docs/videocore-iv.md says where the figures come from and how far to trust them.
#ifndef PCL_DEVICES_VC4_SIMULATOR_TIMING_H_
#define PCL_DEVICES_VC4_SIMULATOR_TIMING_H_

enum {
  PCL_VC4_INSTRUCTION_CLOCKS = 4,

  PCL_VC4_TMU_REQUEST_CLOCKS = 16,  // that a TMU is busy: one for each lane
  PCL_VC4_TMU_LATENCY = 36,         // from its own cache
  PCL_VC4_L2_LATENCY = 12,          // more, where a slice's cache misses
  PCL_VC4_MEMORY_LATENCY = 32,      // more again, where the L2 misses

  // How long memory is busy for each line that a TMU misses, and for each that a row of a DMA transfer touches.
  PCL_VC4_FETCH_LINE_CLOCKS = 8,
  PCL_VC4_DMA_LINE_CLOCKS = 28,

  PCL_VC4_VPM_READ_LATENCY = 12,
  PCL_VC4_DMA_LOAD_LATENCY = 24,
  PCL_VC4_DMA_STORE_LATENCY = 40,
};

#endif  // PCL_DEVICES_VC4_SIMULATOR_TIMING_H_
