#include "tests/api/jobs.h"

#include <portablecl.h>
#include <pthread.h>

enum { MAX_THREADS = 8, CAPACITY = 1024 };

typedef struct job {
  void (*run)(void *argument);
  void *argument;
} job;

atomic_int normal_jobs, background_jobs;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static job ring[CAPACITY];
static unsigned taken, submitted;
static bool is_stopping;
static pthread_t threads[MAX_THREADS];
static int started;

void submit_job(void (*run)(void *argument), void *argument) {
  pthread_mutex_lock(&mutex);
  CHECK(submitted - taken < CAPACITY);
  ring[submitted++ % CAPACITY] = (job){run, argument};
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}

static void submit(void (*run)(void *argument), void *argument, portablecl_priority priority, void *user_data) {
  CHECK(user_data == ring);
  ++*(priority == PORTABLECL_PRIORITY_BACKGROUND ? &background_jobs : &normal_jobs);
  submit_job(run, argument);
}

static bool run_next(bool waits) {
  pthread_mutex_lock(&mutex);
  while (waits && taken == submitted && !is_stopping) pthread_cond_wait(&changed, &mutex);
  const job next = taken == submitted ? (job){0} : ring[taken++ % CAPACITY];
  pthread_mutex_unlock(&mutex);
  if (next.run) next.run(next.argument);
  return next.run != NULL;
}

static void *work(void *unused) {
  pthread_setname_np(pthread_self(), "job");
  while (run_next(true)) continue;
  return unused;
}

void start_job_system(int thread_count) {
  is_stopping = false;
  for (started = 0; started < thread_count; started++) CHECK_EQ(pthread_create(&threads[started], NULL, work, NULL), 0);
  OK(portablecl_set_job_system(submit, ring));
}

void run_waiting_jobs(void) {
  while (run_next(false)) continue;
}

void stop_job_system(void) {
  pthread_mutex_lock(&mutex);
  is_stopping = true;
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&mutex);
  while (started) CHECK_EQ(pthread_join(threads[--started], NULL), 0);
  run_waiting_jobs();
}
