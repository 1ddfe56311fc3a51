#include "src/base/background.h"

#include <stddef.h>

#include "src/base/os.h"
#include "src/base/settings.h"
#include "src/base/sync.h"
#include "src/base/trace.h"

static pcl_lock *const lock = &pcl_locks[PCL_LOCK_BACKGROUND];

// Written only under the lock.
static pcl_task *first, *last;
static pcl_thread thread;
static struct background_state {
  bool has_thread, is_stopping;
  bool is_called_for;  // the thread has been woken, or a job submitted, and has not begun
  bool is_working;
} state;
static atomic_uint calls;  // the thread sleeps on it

// Waiting tasks stay, and run when the child next posts one.
static void reset(void) { state = (struct background_state){0}; }

bool pcl_background_configure(void) { return pcl_fork_on_child(reset); }

static bool run_next(void) {
  pcl_fork_block();
  pcl_acquire(lock);
  pcl_task *task = first;
  if (task) first = task->next;
  state.is_working = task != NULL;
  pcl_unlock(lock);
  if (task) {
    pcl_pool_take_seat();
    task->run(task);
    pcl_pool_leave_seat();
  }
  pcl_fork_unblock();
  return task != NULL;
}

// Runs the tasks, unless another thread is doing so. Returns whether they are done.
static bool run_all(void) {
  pcl_acquire(lock);
  const bool is_free = !state.is_working, has_tasks = first != NULL;
  state.is_called_for = false;
  state.is_working |= has_tasks;
  pcl_unlock(lock);
  while (is_free && has_tasks && run_next()) continue;
  return is_free;
}

static void work_as_job(void *unused) {
  (void)unused;
  run_all();
}

// The name tells a profiler's user whether the thread is doing anything.
static void work_as_thread(void) {
  pcl_trace_name_thread("tuner");
  for (;;) {
    pcl_acquire(lock);
    const unsigned seen = atomic_load_explicit(&calls, memory_order_relaxed);
    const bool is_stopping = state.is_stopping;
    pcl_unlock(lock);
    if (is_stopping) return;
    pcl_thread_name("portablecl-tune");
    run_all();
    pcl_thread_name("portablecl-idle");
    pcl_sleep_on(&calls, seen);
  }
}

static void wake_thread(void) {
  atomic_fetch_add_explicit(&calls, 1, memory_order_relaxed);
  pcl_wake(&calls, 1);
}

void pcl_background_post(pcl_task *task) {
  const bool may_start = pcl_pool_worker_count() > 0, uses_jobs = may_start && pcl_host.jobs.submit;
  task->next = NULL;
  pcl_acquire(lock);
  if (may_start && !uses_jobs && !state.has_thread)
    state.has_thread = pcl_thread_start(&thread, "portablecl-tune", work_as_thread);
  const bool posted = uses_jobs || state.has_thread, must_call = posted && !state.is_working && !state.is_called_for;
  if (posted) {
    *(first ? &last->next : &first) = task;
    last = task;
  }
  state.is_called_for |= must_call;
  pcl_unlock(lock);

  if (must_call && uses_jobs)
    pcl_host.jobs.submit(work_as_job, NULL, PORTABLECL_PRIORITY_BACKGROUND, pcl_host.jobs.user_data);
  if (must_call && !uses_jobs) wake_thread();
  if (posted) return;
  pcl_fork_block();
  task->run(task);
  pcl_fork_unblock();
}

void pcl_background_stop(void) {
  while (!run_all()) pcl_thread_nap();
  pcl_acquire(lock);
  const bool has_thread = state.has_thread;
  state.is_stopping = true;
  pcl_unlock(lock);
  if (has_thread) {
    wake_thread();
    pcl_thread_join(&thread);
  }
  pcl_acquire(lock);
  reset();
  pcl_unlock(lock);
}
