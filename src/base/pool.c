#include "src/base/pool.h"

#include <stddef.h>

#include "src/base/arithmetic.h"
#include "src/base/log.h"
#include "src/base/os.h"
#include "src/base/settings.h"
#include "src/base/trace.h"

enum {
  IDLE_SPIN_NS = 100 * 1000,   // covers the application's work between launches
  BUSY_SPIN_NS = 1000 * 1000,  // covers another thread's last run
  YIELD_AFTER_NS = 10 * 1000,
  WAITER_ARRIVAL_NS = 5 * 1000,
  PAUSES_PER_CLOCK_READ = 16,
  RUNS_PER_THREAD = 3,  // a run is this fraction of a thread's share of what is left
};

// What a thread is doing in the pool. A worker has no latch, and takes any work.
typedef struct participant {
  pcl_latch *latch;
  const void *interest;
  const pcl_task *task;
  bool takes_any_task;
  struct participant *next_dozer;
} participant;

static pcl_lock *const lock = &pcl_locks[PCL_LOCK_POOL];
static uint32_t seats;
static pcl_thread threads[PCL_MAX_THREADS];
static _Thread_local participant *self;

// Written only under the lock; the atomic members are also read without it.
static struct pool_state {
  pcl_task *first_task, *last_task;
  pcl_range *ranges;
  participant *dozers;  // waiters that new tasks must wake
  uint32_t started, sleeping;
  uint32_t awaited_jobs;  // submitted and not begun; they count as started and searching
  bool is_stopping, has_reported_failure;
  atomic_uint task_count;
  atomic_uint searching;  // workers that are awake, or being woken, and have no work
  atomic_uint watching;   // waiters that are awake and have no work
  atomic_uint busy;       // threads that are working
} pool;

static struct {
  _Alignas(64) atomic_uint count;
} offers;  // grows whenever there is new work; spinners watch it
static atomic_uint wake_permits;

static unsigned peek(atomic_uint *counter) { return atomic_load_explicit(counter, memory_order_relaxed); }

// Needs the lock, which is why no atomic addition is paid for.
static void adjust(atomic_uint *counter, int change) {
  atomic_store_explicit(counter, peek(counter) + (unsigned)change, memory_order_relaxed);
}

static void reset(void) {
  pool = (struct pool_state){0};
  atomic_store_explicit(&wake_permits, 0, memory_order_relaxed);
  self = NULL;
}

bool pcl_pool_configure(uint32_t worker_count) {
  seats = worker_count;
  return pcl_fork_on_child(reset);
}

uint32_t pcl_pool_worker_count(void) { return seats; }

bool pcl_pool_is_caller_inside(void) { return self != NULL; }

bool pcl_range_claim(pcl_range *range, uint64_t *first, uint64_t *end) {
  *first = atomic_load_explicit(&range->next, memory_order_relaxed);
  do {
    const uint64_t left = range->end - *first;
    if (left == 0) return false;
    const uint64_t guided = range->max_threads == 1 ? left : left / ((uint64_t)range->max_threads * RUNS_PER_THREAD);
    *end = *first + pcl_min(left, pcl_max(guided, range->grain));
  } while (
      !atomic_compare_exchange_weak_explicit(&range->next, first, *end, memory_order_relaxed, memory_order_relaxed));
  return true;
}

// How many more threads the range can use.
static uint32_t vacancies(pcl_range *range) {
  const uint64_t left = range->end - atomic_load_explicit(&range->next, memory_order_relaxed);
  return (uint32_t)pcl_min(pcl_divide_up(left, range->grain), range->max_threads - peek(&range->threads));
}

static uint32_t free_seats(void) { return seats - (uint32_t)pcl_min(seats, peek(&pool.busy)); }

// A task gets a worker even when no seat is free, since those who hold the seats may be waiting for it.
static uint32_t workers_wanted(void) {
  uint64_t for_ranges = 0;
  for (pcl_range *range = pool.ranges; range; range = range->later) for_ranges += vacancies(range);
  for_ranges = pcl_min(for_ranges, free_seats());
  for_ranges -= pcl_min(for_ranges, peek(&pool.watching));
  return (uint32_t)for_ranges + peek(&pool.task_count);
}

static void work_as_thread(void);
static void work_as_job(void *unused);

static void wake_workers(int count) {
  atomic_fetch_add_explicit(&wake_permits, (unsigned)count, memory_order_relaxed);
  pcl_wake(&wake_permits, count);
}

// Wakes or starts the workers that the work calls for, and unlocks. Returns whether any worker exists.
static bool recruit_and_unlock(void) {
  int woken = 0, jobs = 0;
  bool is_first_failure = false;
  for (const uint32_t wanted = workers_wanted(); peek(&pool.searching) < wanted; adjust(&pool.searching, 1)) {
    if (pool.sleeping) {
      pool.sleeping--;
      woken++;
      continue;
    }
    if (pool.started == seats) break;
    if (pcl_host.jobs.submit) {
      pool.awaited_jobs++;
      jobs++;
    } else if (!pcl_thread_start(&threads[pool.started], "portablecl", work_as_thread)) {
      is_first_failure = !pool.has_reported_failure;
      pool.has_reported_failure = true;
      break;
    }
    pool.started++;
  }
  const bool has_workers = pool.started > 0;
  pcl_unlock(lock);
  if (woken) wake_workers(woken);
  while (jobs--) pcl_host.jobs.submit(work_as_job, NULL, PORTABLECL_PRIORITY_NORMAL, pcl_host.jobs.user_data);
  if (is_first_failure) pcl_log(PCL_LOG_WARNING, "a thread could not be started, so commands run on fewer");
  return has_workers;
}

static void sleep_until_recruited(void) {
  for (;;) {
    unsigned permits = peek(&wake_permits);
    if (permits == 0)
      pcl_sleep_on(&wake_permits, 0);
    else if (atomic_compare_exchange_weak_explicit(&wake_permits, &permits, permits - 1, memory_order_relaxed,
                                                   memory_order_relaxed))
      return;
  }
}

static bool is_done(const participant *who) { return who->latch && pcl_latch_is_open(who->latch); }

static bool is_interested(const participant *who, const pcl_task *task) {
  if (!who->latch || (task && who->takes_any_task)) return true;
  return task && who->interest && (task == who->interest || task->group == who->interest);
}

static pcl_task *take_task(const participant *who) {
  pcl_task *previous = NULL, *task = pool.first_task;
  for (; task && !is_interested(who, task); task = task->next) previous = task;
  if (!task) return NULL;
  *(previous ? &previous->next : &pool.first_task) = task->next;
  if (pool.last_task == task) pool.last_task = previous;
  adjust(&pool.task_count, -1);
  return task;
}

static pcl_range *join_range(const participant *who) {
  for (pcl_range *range = pool.ranges; range && free_seats(); range = range->later) {
    if (!is_interested(who, range->task) || !vacancies(range)) continue;
    atomic_fetch_add_explicit(&range->threads, 1, memory_order_relaxed);
    return range;
  }
  return NULL;
}

static void leave_range(pcl_range *range) {
  if (atomic_fetch_sub_explicit(&range->threads, 1, memory_order_acq_rel) == 1) pcl_latch_open(&range->deserted);
}

// Does one piece of work, if there is any, with the lock released meanwhile. `idle` is where the thread is counted.
static bool work_once(participant *who, atomic_uint *idle) {
  pcl_task *task = take_task(who);
  pcl_range *range = task ? NULL : join_range(who);
  if (!task && !range) return false;
  adjust(idle, -1);
  adjust(&pool.busy, 1);
  recruit_and_unlock();  // others may have counted on this thread for different work
  if (task) {
    who->task = task;
    task->run(task);
  } else {
    range->work(range);
  }
  pcl_acquire(lock);
  adjust(&pool.busy, -1);
  adjust(idle, 1);
  if (range) leave_range(range);  // only now, so that the next range finds this thread idle and wakes no other
  return true;
}

// Returns true as soon as the thread is done or `counter` has moved on from `seen`, and false when it should sleep.
static bool spin(const participant *who, atomic_uint *counter, unsigned seen) {
  for (uint64_t start = 0;;) {
    for (int i = 0; i < PAUSES_PER_CLOCK_READ; i++) {
      if (is_done(who) || (counter && peek(counter) != seen)) return true;
      pcl_spin_pause();
    }
    const uint64_t now = pcl_now_ns();
    if (!start) start = now;
    if (now - start > (peek(&pool.busy) ? BUSY_SPIN_NS : IDLE_SPIN_NS)) return false;
    // An idle worker may be on the processor of the very thread that it waits for.
    if (!who->latch && now - start > YIELD_AFTER_NS) pcl_thread_yield();
  }
}

// Spins, with the lock released, if `may_spin`. Returns whether to look for work again.
static bool await_offer(const participant *who, bool may_spin) {
  if (!may_spin) return false;
  const unsigned seen = peek(&offers.count);
  pcl_unlock(lock);
  spin(who, &offers.count, seen);
  pcl_acquire(lock);
  return peek(&offers.count) != seen;
}

static void work_as_thread(void) {
  pcl_trace_name_thread("worker");
  participant worker = {0};
  self = &worker;
  for (;; sleep_until_recruited()) {
    pcl_acquire(lock);
    for (bool awake = true; awake && !pool.is_stopping;) {
      while (work_once(&worker, &pool.searching)) continue;
      const uint64_t others = pcl_max(peek(&pool.busy) + peek(&pool.watching), 1);  // the application runs somewhere
      awake = await_offer(&worker, peek(&pool.searching) + others <= seats);
    }
    if (pool.is_stopping) break;
    adjust(&pool.searching, -1);
    pool.sleeping++;
    recruit_and_unlock();  // a seat may have come free while it spun
  }
  pcl_unlock(lock);
  self = NULL;
}

// Jobs are alike, so one that was submitted before a shutdown or a fork does nothing, or stands in for a newer one.
static void work_as_job(void *unused) {
  (void)unused;
  participant worker = {0}, *const outer = self;
  self = &worker;
  pcl_acquire(lock);
  if (pool.awaited_jobs) {
    pool.awaited_jobs--;
    while (work_once(&worker, &pool.searching)) continue;
    adjust(&pool.searching, -1);
    pool.started--;
  }
  pcl_unlock(lock);
  self = outer;
}

void pcl_pool_drain(void) {
  participant helper = {0};
  self = &helper;
  for (bool is_busy = true; is_busy; pcl_thread_nap()) {
    pcl_acquire(lock);
    adjust(&pool.watching, 1);
    while (work_once(&helper, &pool.watching)) continue;
    adjust(&pool.watching, -1);
    is_busy = peek(&pool.busy) > 0;
    pcl_unlock(lock);
  }
  self = NULL;
}

void pcl_pool_stop(void) {
  pcl_pool_drain();
  pcl_acquire(lock);
  const uint32_t thread_count = pcl_host.jobs.submit ? 0 : pool.started;
  pool.is_stopping = true;
  adjust(&offers.count, 1);
  pcl_unlock(lock);
  wake_workers((int)thread_count);
  for (uint32_t i = 0; i < thread_count; i++) pcl_thread_join(&threads[i]);
  pcl_acquire(lock);
  reset();
  pcl_unlock(lock);
}

bool pcl_pool_post(pcl_task *task) {
  if (seats == 0) return false;
  task->next = NULL;
  pcl_acquire(lock);
  *(pool.last_task ? &pool.last_task->next : &pool.first_task) = task;
  pool.last_task = task;
  adjust(&pool.task_count, 1);
  adjust(&offers.count, 1);
  for (const participant *dozer = pool.dozers; dozer; dozer = dozer->next_dozer) pcl_latch_nudge(dozer->latch);
  if (recruit_and_unlock()) return true;

  pcl_latch never = {0};
  pcl_acquire(lock);
  const bool withdrawn = take_task(&(participant){.latch = &never, .interest = task}) != NULL;
  pcl_unlock(lock);
  return !withdrawn;
}

bool pcl_pool_continue_with(const pcl_task *next) {
  if (!self || is_done(self) || !is_interested(self, next)) return false;
  if (!self->latch && peek(&pool.task_count)) return false;  // those have waited longer
  self->task = next;
  return true;
}

// Works and spins until the waiter is done, or should sleep.
static void watch(participant *waiter) {
  adjust(&pool.watching, 1);
  for (bool awake = true; awake && !is_done(waiter);)
    awake = work_once(waiter, &pool.watching) || await_offer(waiter, peek(&pool.watching) <= free_seats());
  adjust(&pool.watching, -1);
}

// Sleeps, with the lock released, until the waiter is done or there is a task.
static void doze(participant *waiter) {
  if (pool.first_task) return;
  waiter->next_dozer = pool.dozers;
  pool.dozers = waiter;
  pcl_latch_prepare_doze(waiter->latch);
  recruit_and_unlock();
  pcl_latch_doze(waiter->latch);
  pcl_acquire(lock);
  participant **link = &pool.dozers;
  while (*link != waiter) link = &(*link)->next_dozer;
  *link = waiter->next_dozer;
}

void pcl_pool_wait(pcl_latch *latch, const void *interest) {
  if (pcl_latch_is_open(latch)) return;
  participant waiter = {.latch = latch, .interest = interest}, *const outer = self;
  self = &waiter;
  pcl_acquire(lock);
  watch(&waiter);
  while (pcl_host.jobs.submit && !is_done(&waiter)) {
    doze(&waiter);
    waiter.takes_any_task = true;
    watch(&waiter);
  }
  recruit_and_unlock();
  self = outer;
  pcl_latch_sleep(latch);
}

// A thread that has just posted a task usually comes to wait for it at once. Waking the last worker in its place would
// cost a system call now, and a wake-up of the waiter later.
static void give_waiter_time_to_arrive(void) {
  const uint64_t deadline = pcl_now_ns() + WAITER_ARRIVAL_NS;
  while (!peek(&pool.watching) && peek(&pool.busy) + peek(&pool.searching) + 1 == seats && pcl_now_ns() < deadline)
    pcl_spin_pause();
}

void pcl_pool_share(pcl_range *range) {
  range->max_threads = (uint32_t)pcl_min(range->max_threads, pcl_max(seats, 1));
  atomic_init(&range->threads, 1);
  const uint64_t size = range->end - atomic_load_explicit(&range->next, memory_order_relaxed);
  if (range->max_threads == 1 || size <= range->grain) {
    range->work(range);
    return;
  }
  const int seats_taken = self ? 0 : 1;  // a participant has its seat already
  range->task = self ? self->task : NULL;
  if (self && !self->latch) give_waiter_time_to_arrive();
  pcl_acquire(lock);
  adjust(&pool.busy, seats_taken);
  range->later = pool.ranges;
  pool.ranges = range;
  adjust(&offers.count, 1);
  recruit_and_unlock();

  range->work(range);

  pcl_acquire(lock);
  pcl_range **link = &pool.ranges;
  while (*link != range) link = &(*link)->later;
  *link = range->later;
  pcl_unlock(lock);
  leave_range(range);
  if (!spin(&(participant){.latch = &range->deserted}, NULL, 0)) pcl_latch_sleep(&range->deserted);
  if (seats_taken) pcl_pool_leave_seat();
}

void pcl_pool_take_seat(void) {
  pcl_acquire(lock);
  adjust(&pool.busy, 1);
  pcl_unlock(lock);
}

void pcl_pool_leave_seat(void) {
  pcl_acquire(lock);
  adjust(&pool.busy, -1);
  if (pool.ranges) adjust(&offers.count, 1);
  recruit_and_unlock();
}
