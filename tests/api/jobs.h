// A job system such as an application might have.
#ifndef PCL_TESTS_API_JOBS_H_
#define PCL_TESTS_API_JOBS_H_

#include <stdatomic.h>

#include "tests/api/fixture.h"

extern atomic_int normal_jobs, background_jobs;  // submitted so far

// Gives it to the library. With no threads, jobs wait for run_waiting_jobs.
void start_job_system(int thread_count);
void run_waiting_jobs(void);
// Runs what is left, and ends the threads.
void stop_job_system(void);

void submit_job(void (*run)(void *argument), void *argument);

#endif  // PCL_TESTS_API_JOBS_H_
