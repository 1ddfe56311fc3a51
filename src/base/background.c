#include "src/base/background.h"

#include <stddef.h>

#include "src/base/os.h"
#include "src/base/sync.h"

static pcl_lock *const lock = &pcl_locks[PCL_LOCK_BACKGROUND];
static pcl_task *first, *last;
static bool has_thread;

// Waiting tasks stay, and run when the child next posts one.
static void reset_in_child(void) { has_thread = false; }

bool pcl_background_configure(void) { return pcl_fork_on_child(reset_in_child); }

static bool run_next(void) {
  pcl_fork_block();
  pcl_acquire(lock);
  pcl_task *task = first;
  if (task) first = task->next;
  has_thread = task != NULL;
  pcl_unlock(lock);
  if (task) task->run(task);
  pcl_fork_unblock();
  return task != NULL;
}

static void *work(void *unused) {
  pcl_thread_name("portablecl-tune");
  pcl_pool_take_seat();
  while (run_next()) continue;
  pcl_pool_leave_seat();
  return unused;
}

void pcl_background_post(pcl_task *task) {
  task->next = NULL;
  pcl_acquire(lock);
  if (!has_thread) has_thread = pcl_pool_worker_count() > 0 && pcl_thread_start(work);
  const bool posted = has_thread;
  if (posted) {
    *(first ? &last->next : &first) = task;
    last = task;
  }
  pcl_unlock(lock);
  if (posted) return;
  pcl_fork_block();
  task->run(task);
  pcl_fork_unblock();
}
