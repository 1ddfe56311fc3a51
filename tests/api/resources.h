// Counts what the library takes from the system, and fails requests on demand. The linker sends its calls here.
#ifndef PCL_TESTS_API_RESOURCES_H_
#define PCL_TESTS_API_RESOURCES_H_

#include <stdbool.h>

// For memory, threads and the like.
extern _Thread_local long requests_of_this_thread;

typedef struct holdings {
  long blocks, mapped_bytes, threads, keys, files;
} holdings;

holdings count_holdings(void);
// Fails the test unless they are as they were.
void check_holdings(holdings before, const char *when);

typedef enum fault_kind {
  FAULT_ONCE,
  FAULT_FOR_GOOD,     // and all later requests too
  FAULT_INSIDE_LLVM,  // counts LLVM's requests of the job's heap instead, and fails one
} fault_kind;

// Lets `successes` requests through, from any thread, and fails the next.
void plan_fault(fault_kind kind, long successes);
// Returns whether the fault came.
bool end_fault(void);

#endif  // PCL_TESTS_API_RESOURCES_H_
