// A buffer that the kernel only ever adds to, as a histogram is. Each thread counts in memory of its own, with no
// lock, and adds that to the buffer when its run of groups ends.
#ifndef PCL_COMPILER_VECTORIZE_TALLIES_H_
#define PCL_COMPILER_VECTORIZE_TALLIES_H_

#include "src/compiler/passes/unit.h"

typedef struct pcl_tally {
  unsigned parameter;  // of the buffer
  pcl_values updates;
  LLVMTypeRef type;
  uint64_t scratch_offset;
  struct pcl_tally *next;
} pcl_tally;

// NULL if there is none.
pcl_tally *pcl_find_tallies(pcl_unit *unit);

// Sends the updates near the start of each buffer to its tally.
void pcl_use_tallies(pcl_unit *unit, pcl_tally *tallies);

// These build around a run of groups. `parameters` are those of the scalar kernel.
void pcl_clear_tallies(pcl_job *job, const pcl_tally *tallies, const LLVMValueRef *parameters);
void pcl_hand_in_tallies(pcl_job *job, const pcl_tally *tallies, const LLVMValueRef *parameters);

#endif  // PCL_COMPILER_VECTORIZE_TALLIES_H_
