// Runs parts of a test as processes of their own, each of which starts the library afresh, and watches what they do.
#ifndef PCL_TESTS_CACHE_PROCESS_H_
#define PCL_TESTS_CACHE_PROCESS_H_

#include <stdatomic.h>
#include <stdint.h>
#include <sys/types.h>

#include "tests/api/programs.h"

typedef struct activity {
  int result;
  atomic_int compiler_jobs;  // all use of LLVM, its start included, is inside one
  atomic_int clang_runs;
  atomic_uint compiled_forms;  // a bit for each pcl_variant.tuning
  int first_form, last_form;   // of the code that launches ran on
  bool took_any_groups;        // the last of that code
  int warnings;
  char last_warning[1024];
} activity;

// Of this process so far.
extern activity *so_far;

// The test sets these for the processes that it starts.
extern cl_uint thread_count;
extern uint32_t most_forms;  // caps what the compiler offers to tuning
extern uint32_t first_failing_form;
extern bool has_other_processor;

// Enters a new, empty folder, and names `cache` as the cache's, unless it is NULL.
void enter_new_folder(const char *cache);

// The process sets up the fixture, and then calls `body` for its result.
typedef struct process {
  pid_t id;
  activity *activity;
} process;
process start_process(int (*body)(void));
activity finish_process(process started);
activity run_process(int (*body)(void));

// Builds and runs the source in a process.
process start_source(const char *source, const char *options);
activity run_source(const char *source, const char *options);

// A program whose result is `number`. The text lasts until the next call.
const char *source_storing(int number);

#define CHECK_RAN(run, expected, ran_clang)            \
  do {                                                 \
    const activity run_ = (run);                       \
    CHECK_EQ(run_.result, expected);                   \
    CHECK_EQ(run_.clang_runs > 0, ran_clang);          \
    if (!(ran_clang)) CHECK_EQ(run_.compiler_jobs, 0); \
  } while (0)
#define CHECK_COLD(run, expected) CHECK_RAN(run, expected, true)
#define CHECK_WARM(run, expected) CHECK_RAN(run, expected, false)

#endif  // PCL_TESTS_CACHE_PROCESS_H_
