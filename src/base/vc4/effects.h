// What a VideoCore IV instruction reads and writes: its dependencies, for a scheduler.
#ifndef PCL_BASE_VC4_EFFECTS_H_
#define PCL_BASE_VC4_EFFECTS_H_

#include "src/base/vc4/instruction.h"

// Sets of addresses.
#define PCL_VC4_AT(address) ((uint64_t)1 << (address))
#define PCL_VC4_BETWEEN(first, last) (PCL_VC4_AT(last) - PCL_VC4_AT(first) + PCL_VC4_AT(last))
#define PCL_VC4_AT_VPM_OR_DMA PCL_VC4_BETWEEN(PCL_VC4_VPM, PCL_VC4_DMA)
#define PCL_VC4_AT_SFU PCL_VC4_BETWEEN(PCL_VC4_SFU_RECIPROCAL, PCL_VC4_SFU_LOG2)
#define PCL_VC4_AT_TMU (PCL_VC4_AT(PCL_VC4_TMU0) | PCL_VC4_AT(PCL_VC4_TMU1))

typedef struct pcl_vc4_effects {
  uint64_t reads[2], writes[2];  // the addresses in each file, but for PCL_VC4_NOWHERE
  uint8_t accumulators_read, accumulators_written;
  uint8_t accumulators_rotated;  // with r5, if it gives the distance
  bool reads_flags, sets_flags;
  bool loads_tmu, uses_semaphore;
} pcl_vc4_effects;

pcl_vc4_effects pcl_vc4_effects_of(const pcl_vc4_instruction *instruction);

static inline bool pcl_vc4_reads_any(const pcl_vc4_effects *effects, uint64_t addresses) {
  return (effects->reads[PCL_VC4_FILE_A] | effects->reads[PCL_VC4_FILE_B]) & addresses;
}

static inline bool pcl_vc4_writes_any(const pcl_vc4_effects *effects, uint64_t addresses) {
  return (effects->writes[PCL_VC4_FILE_A] | effects->writes[PCL_VC4_FILE_B]) & addresses;
}

static inline bool pcl_vc4_touches_any(const pcl_vc4_effects *effects, uint64_t addresses) {
  return pcl_vc4_reads_any(effects, addresses) || pcl_vc4_writes_any(effects, addresses);
}

#endif  // PCL_BASE_VC4_EFFECTS_H_
