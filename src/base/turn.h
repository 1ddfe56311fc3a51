// A lock that may be held for long, as while bytes move or a GPU works: those who wait for it sleep. Fork does not take
// it, so either block fork while holding it, or clear it in the child.
#ifndef PCL_BASE_TURN_H_
#define PCL_BASE_TURN_H_

#include <stdatomic.h>

// All zeros is free.
typedef struct pcl_turn {
  atomic_uint state;
} pcl_turn;

// Hold no pcl_lock.
void pcl_take_turn(pcl_turn *turn);
void pcl_end_turn(pcl_turn *turn);

// The same, between pcl_fork_block and pcl_fork_unblock.
void pcl_take_turn_blocking_fork(pcl_turn *turn);
void pcl_end_turn_blocking_fork(pcl_turn *turn);

#endif  // PCL_BASE_TURN_H_
