#include "src/base/pool.h"

#include <pthread.h>
#include <signal.h>

#include "src/base/background.h"
#include "src/base/os.h"
#include "tests/support/test.h"

enum { WORKERS = 3, INDICES = 5000 };

static atomic_int visits[INDICES], arrivals;

static void visit(pcl_range *range) {
  for (uint64_t first, end; pcl_range_claim(range, &first, &end);)
    for (uint64_t i = first; i < end; i++) visits[i]++;
}

TEST(a_shared_range_covers_each_index_once) {
  CHECK(pcl_pool_configure(WORKERS));
  enum { ROUNDS = 500 };
  for (uint32_t round = 0; round < ROUNDS; round++)
    pcl_pool_share(
        &(pcl_range){.next = 1, .end = INDICES, .grain = 1 + round % 70, .max_threads = 1 + round % 5, .work = visit});
  for (int i = 0; i < INDICES; i++) CHECK_EQ(visits[i], i ? ROUNDS : 0);
}

TEST(runs_are_contiguous_and_shrink_to_the_grain) {
  pcl_range range = {.end = INDICES, .grain = 4, .max_threads = 2};
  uint64_t next = 0, longest = INDICES / 2;
  for (uint64_t first, end; pcl_range_claim(&range, &first, &end); next = end) {
    CHECK(first == next && end - first <= longest && (end - first >= 4 || end == INDICES));
    longest = end - first;
  }
  CHECK(next == INDICES && longest <= 4);
}

typedef struct latched_task {
  pcl_task task;
  pcl_latch done;
  pthread_t thread;
} latched_task;

static void finish(pcl_task *task) {
  latched_task *latched = (latched_task *)task;
  latched->thread = pthread_self();
  pcl_latch_open(&latched->done);
}

static void meet_everyone(pcl_range *range) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  CHECK(sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGUSR1));
  for (arrivals++; arrivals % WORKERS != 0;) pcl_thread_yield();
  visit(range);
}

static void share_meeting(pcl_task *task) {
  pcl_pool_share(&(pcl_range){.end = INDICES, .grain = 1, .max_threads = WORKERS, .work = meet_everyone});
  finish(task);
}

TEST(workers_alone_fill_every_seat_with_signals_blocked) {
  CHECK(pcl_pool_configure(WORKERS));
  for (int round = 1; round <= 50; round++) {
    latched_task meeting = {.task.run = share_meeting};
    CHECK(pcl_pool_post(&meeting.task));
    pcl_latch_sleep(&meeting.done);
    CHECK_EQ(arrivals, round * WORKERS);
  }
}

static pcl_latch worker_is_stuck, worker_may_go;

static void get_stuck(pcl_task *task) {
  (void)task;
  pcl_latch_open(&worker_is_stuck);
  pcl_latch_sleep(&worker_may_go);
}

TEST(a_waiter_runs_its_own_tasks_and_no_others) {
  CHECK(pcl_pool_configure(1));
  static pcl_task blocker = {.run = get_stuck};
  CHECK(pcl_pool_post(&blocker));
  pcl_latch_sleep(&worker_is_stuck);
  latched_task other = {.task.run = finish}, mine = {.task = {.run = finish, .group = visits}};
  CHECK(pcl_pool_post(&other.task) && pcl_pool_post(&mine.task));
  pcl_pool_wait(&mine.done, visits);
  CHECK(pthread_equal(mine.thread, pthread_self()) && !pcl_latch_is_open(&other.done));
  pcl_latch_open(&worker_may_go);
  pcl_latch_sleep(&other.done);
}

TEST(background_tasks_run_on_another_thread) {
  CHECK(pcl_pool_configure(1) && pcl_background_configure());
  for (int round = 0; round < 20; round++) {
    latched_task task = {.task.run = finish};
    pcl_background_post(&task.task);
    pcl_latch_sleep(&task.done);
    CHECK(!pthread_equal(task.thread, pthread_self()));
  }
}

TEST(without_workers_the_caller_does_everything) {
  CHECK(pcl_pool_configure(0) && pcl_background_configure());
  latched_task task = {.task.run = finish};
  CHECK(!pcl_pool_post(&task.task));
  pcl_background_post(&task.task);
  CHECK(pcl_latch_is_open(&task.done) && pthread_equal(task.thread, pthread_self()));
}
