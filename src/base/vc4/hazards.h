// The rules that VideoCore IV code must keep. The hardware checks none: it computes rubbish or hangs. Where the
// reference guide and those who tested the hardware disagree, only what is right either way is allowed.
#ifndef PCL_BASE_VC4_HAZARDS_H_
#define PCL_BASE_VC4_HAZARDS_H_

#include <stddef.h>

#include "src/base/vc4/instruction.h"

// Why the instruction is meaningless outside the graphics pipeline, or NULL.
const char *pcl_vc4_check_codes(const pcl_vc4_instruction *instruction);

// Why its parts cannot share an instruction, or NULL.
const char *pcl_vc4_check_combination(const pcl_vc4_instruction *instruction);

// What the instructions that ran last forbid to the next three. All zeros forbids nothing. It follows the order of
// execution, so it passes from a branch's last delay slot to its target.
typedef struct pcl_vc4_pipeline {
  uint64_t registers;  // file A's, then file B's, which the next instruction must not read
  uint64_t acts;       // a set for each distance
} pcl_vc4_pipeline;

enum { PCL_VC4_BITS_PER_DISTANCE = 16 };

// All that an instruction's neighbours need to know of it.
typedef struct pcl_vc4_footprint {
  pcl_vc4_pipeline needs, forbids;
} pcl_vc4_footprint;

pcl_vc4_footprint pcl_vc4_footprint_of(const pcl_vc4_instruction *instruction);

static inline bool pcl_vc4_may_follow(pcl_vc4_pipeline pipeline, const pcl_vc4_footprint *next) {
  return !((pipeline.registers & next->needs.registers) | (pipeline.acts & next->needs.acts));
}

// Why it may not, or NULL.
const char *pcl_vc4_check_sequence(pcl_vc4_pipeline pipeline, const pcl_vc4_footprint *next);

static inline pcl_vc4_pipeline pcl_vc4_advance(pcl_vc4_pipeline pipeline, const pcl_vc4_footprint *next) {
  return (pcl_vc4_pipeline){next->forbids.registers, pipeline.acts >> PCL_VC4_BITS_PER_DISTANCE | next->forbids.acts};
}

// Where two paths meet.
static inline pcl_vc4_pipeline pcl_vc4_merge(pcl_vc4_pipeline a, pcl_vc4_pipeline b) {
  return (pcl_vc4_pipeline){a.registers | b.registers, a.acts | b.acts};
}

#endif  // PCL_BASE_VC4_HAZARDS_H_
