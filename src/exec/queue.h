// Command queues and the scheduler behind them. A command needs no flush: it runs as soon as it is ready.
#ifndef PCL_EXEC_QUEUE_H_
#define PCL_EXEC_QUEUE_H_

#include <CL/cl.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "src/base/object.h"
#include "src/exec/command.h"

struct _cl_command_queue {
  pcl_object object;
  cl_context context;  // retained
  cl_device_id device;
  cl_queue_properties *property_list;  // as the application gave it
  size_t property_length;
  atomic_uint long_commands;  // its unfinished events that may_take_long

  // Written under the scheduler's lock.
  _Atomic cl_command_queue_properties properties;
  _Atomic(cl_event) oldest;  // of the unfinished events
  cl_event newest, barrier;
  uint64_t submitted;
  cl_command_queue next_queue;
};

typedef struct pcl_wait_list {
  cl_uint count;
  const cl_event *events;
} pcl_wait_list;

// Call it before the rest.
bool pcl_scheduler_configure(void);

// The application gets one reference. `property_list` is copied.
cl_int pcl_queue_create(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                        const cl_queue_properties *property_list, size_t property_length, cl_command_queue *out);

// Takes a checked command and wait list. `out_event` may be NULL, and is left alone on failure. A blocking call also
// fails if its command does.
cl_int pcl_queue_submit(cl_command_queue queue, const pcl_command *command, pcl_wait_list wait, bool blocking,
                        cl_event *out_event);

// Waits for the commands submitted so far, and works on them meanwhile.
void pcl_queue_finish(cl_command_queue queue);

// Waits likewise for one event, and returns its status.
cl_int pcl_event_wait(cl_event event);

cl_int pcl_user_event_create(cl_context context, cl_event *out);
// False if it has been set before.
bool pcl_user_event_set(cl_event event, cl_int status);

#endif  // PCL_EXEC_QUEUE_H_
