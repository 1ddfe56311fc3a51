// What the clEnqueue* calls share.
#ifndef PCL_API_QUEUE_H_
#define PCL_API_QUEUE_H_

#include "src/api/handles.h"
#include "src/exec/queue.h"

// The parameters that nearly all of them have.
typedef struct pcl_request {
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event *wait_list;
  cl_event *event;
  cl_bool blocking;
} pcl_request;

static inline cl_int pcl_check_queue(cl_command_queue queue) { return pcl_check_handle(queue, PCL_OBJECT_QUEUE); }

// Gives `error` for a malformed list or a bad handle.
cl_int pcl_check_wait_list(cl_context context, cl_uint count, const cl_event *events, cl_int error);

// Takes a checked queue and command; checks the wait list, and submits.
cl_int pcl_enqueue(const pcl_request *request, const pcl_command *command);

// A command with nothing to do but take its place in the order.
cl_int pcl_enqueue_nothing(const pcl_request *request, cl_command_type type);

#endif  // PCL_API_QUEUE_H_
