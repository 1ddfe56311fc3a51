// Locks and latches, and what keeps them sound across fork.
#ifndef PCL_BASE_SYNC_H_
#define PCL_BASE_SYNC_H_

#include <stdatomic.h>
#include <stdbool.h>

#include "src/base/os.h"

// Every lock is in one table, so that fork can take them all. Never hold two, and never call the application or the
// compiler under one.
typedef struct pcl_lock {
  _Alignas(64) atomic_bool is_held;
} pcl_lock;

enum {
  PCL_LOCK_SETTINGS,
  PCL_LOCK_SCHEDULER,
  PCL_LOCK_POOL,
  PCL_LOCK_BACKGROUND,
  PCL_LOCK_ARENAS,
  PCL_NAMED_LOCK_COUNT
};
extern pcl_lock pcl_locks[];

// The lock that guards an object, and some unrelated ones.
pcl_lock *pcl_lock_of(const void *object);

void pcl_acquire(pcl_lock *lock);

static inline void pcl_unlock(pcl_lock *lock) { atomic_store_explicit(&lock->is_held, false, memory_order_release); }

// Opens once. All zeros is closed.
typedef struct pcl_latch {
  atomic_uint state;
} pcl_latch;

bool pcl_latch_is_open(pcl_latch *latch);
// A waiter may free the latch as soon as it is open.
void pcl_latch_open(pcl_latch *latch);
void pcl_latch_sleep(pcl_latch *latch);

// A sleep that can end early: pcl_latch_doze returns once the latch is open, or has been nudged since the thread called
// pcl_latch_prepare_doze.
void pcl_latch_prepare_doze(pcl_latch *latch);
void pcl_latch_doze(pcl_latch *latch);
void pcl_latch_nudge(pcl_latch *latch);

// Fork waits until no thread is between these two, as while it compiles. They nest; hold no lock when calling them.
void pcl_fork_block(void);
void pcl_fork_unblock(void);

// Calls `reset` in the child of every later fork, with all locks free. The first call also starts protecting the locks.
// Only for starting the library, which may repeat the call.
bool pcl_fork_on_child(void (*reset)(void));

#endif  // PCL_BASE_SYNC_H_
