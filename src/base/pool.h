// The worker threads. There is one for each seat, so they can fill the machine alone; but an application thread that
// waits takes a seat and does the work too, and a worker then stays asleep. On the application's job system, a
// worker is a job, which ends as soon as it finds no work.
#ifndef PCL_BASE_POOL_H_
#define PCL_BASE_POOL_H_

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "src/base/sync.h"

// Work for one thread.
typedef struct pcl_task {
  void (*run)(struct pcl_task *task);
  const void *group;  // see pcl_pool_wait
  struct pcl_task *next;
} pcl_task;

// Work for many threads: the indices [next, end). The members from `task` on are the pool's, and start as zeros.
typedef struct pcl_range {
  _Alignas(64) _Atomic uint64_t next;
  _Alignas(64) uint64_t end;
  uint64_t grain;                         // the shortest run worth claiming, at least 1
  uint32_t max_threads;                   // at least 1
  void (*work)(struct pcl_range *range);  // called on each thread that joins, to claim runs until none is left
  const pcl_task *task;
  struct pcl_range *later;
  atomic_uint threads;
  pcl_latch deserted;
} pcl_range;

// Call it before the rest. Starts no thread; with zero workers none is ever started.
bool pcl_pool_configure(uint32_t worker_count);
uint32_t pcl_pool_worker_count(void);

// Whether the calling thread is doing work of the pool's.
bool pcl_pool_is_caller_inside(void);
// Works until no task is left and no seat is taken. Only the pool's own work may call the pool meanwhile.
void pcl_pool_drain(void);
// Drains the pool and ends its threads. New work starts them again.
void pcl_pool_stop(void);

// Has the task run with no further call. Returns false if no worker can be had: the caller must then run it.
bool pcl_pool_post(pcl_task *task);

// For a task that is ending: whether its thread should run `next` itself, which is cheaper than posting it.
bool pcl_pool_continue_with(const pcl_task *next);

// Returns once the latch is open. Meanwhile it works on the task that `interest` is, or on those whose group it is,
// and on no other, since that could keep the caller long after the latch has opened. A job may never come, so
// on a job system it does take others rather than sleep.
void pcl_pool_wait(pcl_latch *latch, const void *interest);

// Calls range->work here and on the threads that are free, and returns when all have returned.
void pcl_pool_share(pcl_range *range);

// Takes the next run, [*first, *end). Runs start long, for the prefetcher, and shrink so that threads end together.
bool pcl_range_claim(pcl_range *range, uint64_t *first, uint64_t *end);

// Another thread of ours keeps a processor busy between these two, so ranges get one thread fewer.
void pcl_pool_take_seat(void);
void pcl_pool_leave_seat(void);

#endif  // PCL_BASE_POOL_H_
