// Commands on a device that has a stream. Running one only issues it; it is then *in flight*, and the commands that
// depend on it there can be issued behind it. It *lands*, and is complete, once a thread has waited for the device.
// Nothing changes threads unless something other than a waiting call needs the result.
#ifndef PCL_EXEC_FLIGHT_H_
#define PCL_EXEC_FLIGHT_H_

#include "src/exec/event.h"
#include "src/exec/queue.h"

static inline bool pcl_has_stream(cl_command_queue queue) { return queue && queue->device->ops->stream; }

// Under the scheduler's lock. Whether `waiter` needs only to be issued after `other`.
static inline bool pcl_can_follow(cl_event waiter, cl_event other) {
  return other->flight.ticket && waiter->queue->device == other->queue->device;
}

// pcl_command_run, between marks if the event is profiled.
cl_int pcl_issue(cl_event event, bool briefly);

// Where a command was issued.
typedef enum pcl_issuer { PCL_IN_OWN_CALL, PCL_IN_OTHER_CALL, PCL_IN_POOL } pcl_issuer;

// Takes a command that has been issued or has failed, with its objects retained. Returns the events now ready.
cl_event pcl_take_off(cl_event event, cl_int status, pcl_issuer issuer);

// These two see to it that an event of a stream's lands, once it is in flight. The first does the waiting if it can.
void pcl_await_landing(cl_event event);
void pcl_request_landing(cl_event event);

// The same for what the queue's device has in flight now. All three do nothing without a stream.
void pcl_request_landings(cl_command_queue queue);

// For the child of a fork.
void pcl_forget_flights(void);

// What flight.c needs of queue.c. The first two are for under the scheduler's lock, and add to the list `ready`.
void pcl_meet_dependency(cl_event waiter, cl_event *ready);
pcl_event_callback *pcl_settle(cl_event event, cl_int status, cl_event *ready);
void pcl_run_ready(cl_event ready);
bool pcl_is_in_order(cl_command_queue queue);

#endif  // PCL_EXEC_FLIGHT_H_
