// Finds the fastest way to run a kernel, by timing each on real launches. It takes no lock and calls no driver.
#ifndef PCL_DEVICES_CUDA_CONTEST_H_
#define PCL_DEVICES_CUDA_CONTEST_H_

#include "src/devices/cuda/grid.h"

typedef struct pcl_contestant {
  pcl_cuda_choice choice;
  uint32_t trials;
  float time;  // the least for a work-item, since noise only ever adds
} pcl_contestant;

// All zeros is empty.
typedef struct pcl_contest {
  pcl_contestant all[PCL_PTX_MAX_FORMS * PCL_BLOCK_SHAPE_COUNT];
  uint32_t count, rests;
  const pcl_contestant *leader;  // NULL until one has been timed
} pcl_contest;

// Enters a variant with each shape of block.
void pcl_contest_enter(pcl_contest *contest, const pcl_cuda_variant *variant);

// Makes this the only contestant, and the winner.
void pcl_contest_settle(pcl_contest *contest, pcl_cuda_choice winner);

// Whether this launch goes to the leader untimed, so that most launches are fast even while slow forms are tried.
bool pcl_contest_rests(pcl_contest *contest);

// The one to time on this launch, or NULL if enough is known of them all.
pcl_contestant *pcl_contest_next(pcl_contest *contest, const pcl_launch *launch);

void pcl_contest_note(pcl_contest *contest, pcl_contestant *timed, float time);

#endif  // PCL_DEVICES_CUDA_CONTEST_H_
