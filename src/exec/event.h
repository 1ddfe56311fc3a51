// An event: a command with its place in the order, or a user event. Each submitted command has one.
#ifndef PCL_EXEC_EVENT_H_
#define PCL_EXEC_EVENT_H_

#include <CL/cl.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "src/base/object.h"
#include "src/base/pool.h"
#include "src/base/storage.h"
#include "src/base/sync.h"
#include "src/exec/command.h"

typedef void(CL_CALLBACK *pcl_event_function)(cl_event event, cl_int status, void *user_data);

typedef struct pcl_event_callback pcl_event_callback;

// One event's wait for another. It lives in the waiter's storage, and in the other's list.
typedef struct pcl_dependency {
  cl_event waiter;
  bool passes_failure_on;
  struct pcl_dependency *next;
} pcl_dependency;

// Of a command on a device with a stream: see flight.h. The first three are written under the scheduler's lock.
typedef struct pcl_flight {
  uint64_t ticket;  // numbers the commands that the device has been given, from one
  cl_int outcome;
  bool is_wanted;
  void *start_mark, *end_mark;
  pcl_event_callback *due;
} pcl_flight;

struct _cl_event {
  pcl_object object;
  cl_context context;
  cl_command_queue queue;  // retained; a user event has none, and retains the context instead
  pcl_command command;
  pcl_task task;
  pcl_storage storage;  // for the command's payload and objects, and the dependencies
  pcl_latch finished;
  bool may_take_long;  // it is not brief, or waits for something outside its queue
  bool is_profiled;
  cl_ulong queued_ns, start_ns, end_ns;
  pcl_flight flight;

  // Written under the scheduler's lock.
  atomic_int status;
  pcl_event_callback *callbacks;
  pcl_dependency *dependents;
  size_t unmet_dependencies;
  bool dependency_failed;
  bool waits_to_be_oldest;  // counts as one dependency
  uint64_t serial;          // in its queue
  cl_event older, newer;    // among its queue's unfinished events
  cl_event next;            // among events that are ready, in flight or spare
};

static inline pcl_lock *pcl_scheduler_lock(void) { return &pcl_locks[PCL_LOCK_SCHEDULER]; }

static inline cl_int pcl_event_status(cl_event event) {
  return atomic_load_explicit(&event->status, memory_order_acquire);
}

// Under the scheduler's lock. A submitted event, with `storage_size` bytes of storage; NULL without memory. The caller
// retains the queue or context for it. Events are recycled, so a steady stream of commands does not touch the heap.
cl_event pcl_event_create(cl_context context, cl_command_queue queue, uint64_t references, size_t storage_size);
// Under the scheduler's lock, for an event that holds nothing. False if it is not wanted.
bool pcl_event_keep_as_spare(cl_event event);
void pcl_free_spare_events(void);

// Calls `function` once the event reaches `trigger` or fails, which may be now.
cl_int pcl_event_add_callback(cl_event event, cl_int trigger, pcl_event_function function, void *user_data);

// Under the scheduler's lock. Returns the callbacks now due, for pcl_event_call once the lock is released.
pcl_event_callback *pcl_event_advance(cl_event event, cl_int status);
void pcl_event_call(cl_event event, pcl_event_callback *callbacks);

#endif  // PCL_EXEC_EVENT_H_
