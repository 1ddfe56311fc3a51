// The order of commands, events, and their callbacks.
#include <stdatomic.h>
#include <unistd.h>

#include "tests/api/fixture.h"

static cl_event fill(cl_command_queue on, cl_mem buffer, int value, cl_event after) {
  cl_event event;
  OK(clEnqueueFillBuffer(on, buffer, &value, sizeof value, 0, sizeof value, after != NULL, after ? &after : NULL,
                         &event));
  return event;
}

static void open_gate(cl_event gate) { OK(clSetUserEventStatus(gate, CL_COMPLETE)); }

TEST(wait_lists_are_checked) {
  set_up();
  cl_event event = make_user_event(), bad = (cl_event)queue;
  cl_event foreign = clCreateUserEvent(clCreateContext(NULL, 1, &device, NULL, NULL, NULL), NULL);
  CHECK_EQ(clEnqueueMarkerWithWaitList(queue, 0, &event, NULL), CL_INVALID_EVENT_WAIT_LIST);
  CHECK_EQ(clEnqueueMarkerWithWaitList(queue, 1, &bad, NULL), CL_INVALID_EVENT_WAIT_LIST);
  CHECK_EQ(clEnqueueMarkerWithWaitList(queue, 1, &foreign, NULL), CL_INVALID_CONTEXT);
  CHECK_EQ(clWaitForEvents(0, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clWaitForEvents(2, (cl_event[]){event, bad}), CL_INVALID_EVENT);
  CHECK_EQ(clSetUserEventStatus(event, CL_RUNNING), CL_INVALID_VALUE);
  open_gate(event);
  CHECK_EQ(clSetUserEventStatus(event, -1), CL_INVALID_OPERATION);
  CHECK_EQ(status_of(event), CL_COMPLETE);
}

TEST(an_in_order_queue_holds_later_commands_back) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_event gate = make_user_event();
  fill(queue, buffer, 1, gate);
  cl_event second = fill(queue, buffer, 2, NULL);
  CHECK_EQ(status_of(second), CL_SUBMITTED);
  CHECK_EQ(QUERY(clGetEventInfo, second, CL_EVENT_COMMAND_TYPE, cl_command_type), CL_COMMAND_FILL_BUFFER);
  CHECK_EQ(QUERY(clGetEventInfo, second, CL_EVENT_REFERENCE_COUNT, cl_uint), 1);
  open_gate(gate);
  await_status(second, CL_COMPLETE);
  CHECK_EQ(read_int(buffer, 0), 2);
}

TEST(an_out_of_order_queue_obeys_only_lists_markers_and_barriers) {
  set_up();
  cl_command_queue loose = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_event gate = make_user_event(), marker;
  fill(loose, buffer, 1, gate);
  OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &marker));
  cl_event overtaking = fill(loose, buffer, 2, NULL);
  OK(clWaitForEvents(1, &overtaking));
  CHECK_EQ(status_of(marker), CL_SUBMITTED);

  OK(clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL));
  cl_event barred = fill(loose, buffer, 3, NULL);
  CHECK_EQ(status_of(barred), CL_SUBMITTED);
  open_gate(gate);
  OK(clFinish(loose));
  CHECK_EQ(status_of(marker), CL_COMPLETE);
  CHECK_EQ(read_int(buffer, 0), 3);
}

TEST(failure_reaches_dependents_and_leaves_the_queue_usable) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_event gate = make_user_event(), untouched = NULL;
  cl_event direct = fill(queue, buffer, 1, gate), indirect = fill(make_queue(0), buffer, 2, direct);
  OK(clSetUserEventStatus(gate, -5));
  CHECK_EQ(clWaitForEvents(1, &indirect), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  CHECK(status_of(direct) < 0);
  int value = -1;
  CHECK_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 1, &gate, &untouched),
           CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  CHECK(value == -1 && !untouched);
  CHECK_EQ(read_int(buffer, 0), 0);
}

static void CL_CALLBACK note_status(cl_event event, cl_int status, void *out) {
  CHECK(status_of(event) <= status);
  atomic_store((atomic_int *)out, status);
}

TEST(callbacks_fire_at_their_status) {
  set_up();
  enum { UNCALLED = 99 };
  atomic_int seen[3] = {UNCALLED, UNCALLED, UNCALLED}, failure = UNCALLED;
  cl_event gate = make_user_event(), event = fill(queue, make_buffer(sizeof(int), NULL), 1, gate);
  CHECK_EQ(clSetEventCallback(event, CL_QUEUED, note_status, seen), CL_INVALID_VALUE);
  for (cl_int status = CL_COMPLETE; status <= CL_SUBMITTED; status++)
    OK(clSetEventCallback(event, status, note_status, &seen[status]));
  OK(clReleaseEvent(event));
  CHECK(seen[CL_SUBMITTED] == CL_SUBMITTED && seen[CL_RUNNING] == UNCALLED && seen[CL_COMPLETE] == UNCALLED);
  open_gate(gate);
  while (seen[CL_COMPLETE] == UNCALLED) usleep(100);
  CHECK(seen[CL_RUNNING] == CL_RUNNING && seen[CL_COMPLETE] == CL_COMPLETE);

  cl_event failing = make_user_event();
  OK(clSetEventCallback(failing, CL_COMPLETE, note_status, &failure));
  OK(clSetUserEventStatus(failing, -7));
  CHECK_EQ(failure, -7);
}

static void CL_CALLBACK enqueue_and_open(cl_event event, cl_int status, void *gate) {
  (void)event, (void)status;
  OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL));
  open_gate(gate);
}

TEST(callbacks_may_call_the_library) {
  set_up();
  cl_event first = make_user_event(), second = make_user_event();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  OK(clSetEventCallback(fill(queue, buffer, 1, first), CL_COMPLETE, enqueue_and_open, second));
  fill(queue, buffer, 2, second);
  open_gate(first);
  CHECK_EQ(read_int(buffer, 0), 2);
}

static void check_long_chain(void) {
  enum { LENGTH = 100000 };
  cl_command_queue queues[] = {queue, make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_event gate = make_user_event(), last = gate;
  for (int i = 1; i <= LENGTH; i++) {
    cl_event next = fill(queues[i / 100 % 2], buffer, i, last);
    if (last != gate) OK(clReleaseEvent(last));
    last = next;
  }
  open_gate(gate);
  OK(clWaitForEvents(1, &last));
  CHECK_EQ(read_int(buffer, 0), LENGTH);
}

TEST(long_chains_run_in_order) {
  set_up();
  check_long_chain();
}

TEST(long_chains_run_without_threads) {
  set_up_with_threads(0);
  check_long_chain();
}

TEST(profiled_times_are_ordered_and_on_the_hosts_clock) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_ulong time, previous;
  CHECK_EQ(clGetEventProfilingInfo(fill(queue, buffer, 1, NULL), CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
           CL_PROFILING_INFO_NOT_AVAILABLE);
  OK(clGetHostTimer(device, &previous));
  cl_event gate = make_user_event(), event = fill(make_queue(CL_QUEUE_PROFILING_ENABLE), buffer, 1, gate);
  CHECK_EQ(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
           CL_PROFILING_INFO_NOT_AVAILABLE);
  open_gate(gate);
  OK(clWaitForEvents(1, &event));
  for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; name++) {
    time = QUERY(clGetEventProfilingInfo, event, name, cl_ulong);
    CHECK(time >= previous);
    previous = time;
  }
  OK(clGetHostTimer(device, &time));
  CHECK(time >= previous);
}

typedef struct addition {
  int amount;
  void *memory;
} addition;

static void CL_CALLBACK add(void *arguments) {
  const addition *given = arguments;
  *(int *)given->memory += given->amount;
}

TEST(native_kernels_get_a_copy_of_their_arguments) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(int), &(int){40});
  cl_event gate = make_user_event();
  addition arguments = {2, buffer};
  const void *location = (void *)&arguments.memory, *outside = &arguments + 1;
  CHECK_EQ(clEnqueueNativeKernel(queue, add, &arguments, sizeof arguments, 1, &buffer, &outside, 0, NULL, NULL),
           CL_INVALID_VALUE);
  OK(clEnqueueNativeKernel(queue, add, &arguments, sizeof arguments, 1, &buffer, &location, 1, &gate, NULL));
  CHECK(arguments.memory == buffer);
  arguments.amount = 0;
  open_gate(gate);
  CHECK_EQ(read_int(buffer, 0), 42);
}
