#include "src/base/turn.h"

#include "src/base/os.h"
#include "src/base/sync.h"

enum { FREE, TAKEN, TAKEN_WITH_SLEEPERS };

void pcl_take_turn(pcl_turn *turn) {
  unsigned expected = FREE;
  if (atomic_compare_exchange_strong_explicit(&turn->state, &expected, TAKEN, memory_order_acquire,
                                              memory_order_relaxed))
    return;
  while (atomic_exchange_explicit(&turn->state, TAKEN_WITH_SLEEPERS, memory_order_acquire) != FREE)
    pcl_sleep_on(&turn->state, TAKEN_WITH_SLEEPERS);
}

void pcl_end_turn(pcl_turn *turn) {
  if (atomic_exchange_explicit(&turn->state, FREE, memory_order_release) == TAKEN_WITH_SLEEPERS)
    pcl_wake(&turn->state, 1);
}

void pcl_take_turn_blocking_fork(pcl_turn *turn) {
  pcl_fork_block();
  pcl_take_turn(turn);
}

void pcl_end_turn_blocking_fork(pcl_turn *turn) {
  pcl_end_turn(turn);
  pcl_fork_unblock();
}
