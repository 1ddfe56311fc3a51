#include "src/base/sync.h"

#include <limits.h>
#include <stdint.h>

enum { OBJECT_LOCK_BITS = 5, LOCK_COUNT = PCL_NAMED_LOCK_COUNT + (1 << OBJECT_LOCK_BITS), SPINS_BEFORE_NAP = 500 };
enum { MAX_CHILD_RESETS = 8 };
enum { CLOSED, CLOSED_WITH_SLEEPERS, OPEN };

pcl_lock pcl_locks[LOCK_COUNT];

pcl_lock *pcl_lock_of(const void *object) {
  const uint64_t scrambled = (uint64_t)(uintptr_t)object * UINT64_C(0x9E3779B97F4A7C15);
  return &pcl_locks[PCL_NAMED_LOCK_COUNT + (scrambled >> (64 - OBJECT_LOCK_BITS))];
}

static bool try_acquire(pcl_lock *lock) {
  return !atomic_exchange_explicit(&lock->is_held, true, memory_order_acquire);
}

// Locks are held for nanoseconds, so a long wait means that the holder was preempted. Napping through that, rather than
// being woken, lets unlocking be a plain store, which a brief launch does five times.
void pcl_acquire(pcl_lock *lock) {
  while (!try_acquire(lock)) {
    for (int spins = 0; atomic_load_explicit(&lock->is_held, memory_order_relaxed); spins++) {
      if (spins < SPINS_BEFORE_NAP)
        pcl_spin_pause();
      else
        pcl_thread_nap();
    }
  }
}

bool pcl_latch_is_open(pcl_latch *latch) { return atomic_load_explicit(&latch->state, memory_order_acquire) == OPEN; }

void pcl_latch_open(pcl_latch *latch) {
  if (atomic_exchange_explicit(&latch->state, OPEN, memory_order_release) == CLOSED_WITH_SLEEPERS)
    pcl_wake(&latch->state, INT_MAX);
}

static bool change_latch(pcl_latch *latch, unsigned from, unsigned to) {
  return atomic_compare_exchange_strong_explicit(&latch->state, &from, to, memory_order_relaxed, memory_order_relaxed);
}

void pcl_latch_prepare_doze(pcl_latch *latch) { change_latch(latch, CLOSED, CLOSED_WITH_SLEEPERS); }

void pcl_latch_doze(pcl_latch *latch) { pcl_sleep_on(&latch->state, CLOSED_WITH_SLEEPERS); }

void pcl_latch_nudge(pcl_latch *latch) {
  if (change_latch(latch, CLOSED_WITH_SLEEPERS, CLOSED)) pcl_wake(&latch->state, INT_MAX);
}

void pcl_latch_sleep(pcl_latch *latch) {
  while (!pcl_latch_is_open(latch)) {
    pcl_latch_prepare_doze(latch);
    pcl_latch_doze(latch);
  }
}

// The number of threads that block fork. No more join them once one is forking, or a stream of compiles could starve
// it.
static atomic_uint fork_gate;
enum { FORKING = 1 << 30 };
static _Thread_local unsigned fork_block_depth;

static void enter_gate(unsigned amount) {
  for (;;) {
    unsigned seen = atomic_load(&fork_gate);
    if (seen & FORKING)
      pcl_sleep_on(&fork_gate, seen);
    else if (atomic_compare_exchange_weak(&fork_gate, &seen, seen + amount))
      return;
  }
}

void pcl_fork_block(void) {
  if (fork_block_depth++ == 0) enter_gate(1);
}

void pcl_fork_unblock(void) {
  if (--fork_block_depth == 0 && atomic_fetch_sub(&fork_gate, 1) == FORKING + 1) pcl_wake(&fork_gate, INT_MAX);
}

static void before_fork(void) {
  enter_gate(FORKING);
  for (unsigned seen; (seen = atomic_load(&fork_gate)) != FORKING;) pcl_sleep_on(&fork_gate, seen);
  for (int i = 0; i < LOCK_COUNT; i++) pcl_acquire(&pcl_locks[i]);
}

static void unlock_all(void) {
  for (int i = 0; i < LOCK_COUNT; i++) pcl_unlock(&pcl_locks[i]);
}

static void after_fork_in_parent(void) {
  unlock_all();
  atomic_store(&fork_gate, 0);
  pcl_wake(&fork_gate, INT_MAX);
}

static void (*child_resets[MAX_CHILD_RESETS])(void);

static void after_fork_in_child(void) {
  unlock_all();
  atomic_store(&fork_gate, 0);
  for (int i = 0; i < MAX_CHILD_RESETS && child_resets[i]; i++) child_resets[i]();
}

bool pcl_fork_on_child(void (*reset)(void)) {
  if (!child_resets[0] && !pcl_around_fork(before_fork, after_fork_in_parent, after_fork_in_child)) return false;
  int i = 0;
  while (i < MAX_CHILD_RESETS && child_resets[i] && child_resets[i] != reset) i++;
  if (i < MAX_CHILD_RESETS) child_resets[i] = reset;
  return i < MAX_CHILD_RESETS;
}
