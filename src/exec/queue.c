#include "src/exec/queue.h"

#include <stddef.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/status.h"
#include "src/exec/context.h"
#include "src/exec/event.h"
#include "src/exec/flight.h"

enum { CATCH_UP_NS = 4 * 1000 };

static cl_command_queue all_queues;  // under the scheduler's lock

static cl_event oldest_event(cl_command_queue queue) {
  return atomic_load_explicit(&queue->oldest, memory_order_acquire);
}

static bool has_property(cl_command_queue queue, cl_command_queue_properties property) {
  return atomic_load_explicit(&queue->properties, memory_order_relaxed) & property;
}

bool pcl_is_in_order(cl_command_queue queue) { return !has_property(queue, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE); }

// The graph of events, all under the scheduler's lock. `ready` is a list of events whose dependencies are met.

static void count_long_commands(cl_command_queue queue, int change) {
  atomic_fetch_add_explicit(&queue->long_commands, (unsigned)change, memory_order_relaxed);
}

static void add_dependency(cl_event waiter, cl_event other, bool passes_failure_on, pcl_dependency *dependency) {
  cl_int status = pcl_event_status(other);
  if (status > CL_COMPLETE && pcl_can_follow(waiter, other)) status = other->flight.outcome;
  if (status <= CL_COMPLETE) {
    waiter->dependency_failed |= passes_failure_on && status < 0;
    return;
  }
  *dependency = (pcl_dependency){.waiter = waiter, .passes_failure_on = passes_failure_on, .next = other->dependents};
  other->dependents = dependency;
  waiter->may_take_long |= other->queue != waiter->queue;
  waiter->unmet_dependencies++;
}

void pcl_meet_dependency(cl_event waiter, cl_event *ready) {
  if (--waiter->unmet_dependencies > 0 || pcl_event_status(waiter) < 0) return;  // it may have failed at a fork
  waiter->next = *ready;
  *ready = waiter;
}

// `dependencies` has room for the wait list and one more.
static void enter_queue(cl_event event, pcl_wait_list wait, pcl_dependency *dependencies) {
  cl_command_queue queue = event->queue;
  const cl_command_type type = event->command.type;
  for (cl_uint i = 0; i < wait.count; i++) add_dependency(event, wait.events[i], true, &dependencies[i]);

  const bool follows_all =
      pcl_is_in_order(queue) || (wait.count == 0 && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER));
  event->waits_to_be_oldest = follows_all && queue->newest && !(queue->newest->flight.ticket && pcl_is_in_order(queue));
  event->unmet_dependencies += event->waits_to_be_oldest;
  if (!follows_all && queue->barrier) add_dependency(event, queue->barrier, false, &dependencies[wait.count]);
  if (type == CL_COMMAND_BARRIER) queue->barrier = event;

  if (event->may_take_long) count_long_commands(queue, 1);
  event->serial = queue->submitted++;
  event->older = queue->newest;
  event->newer = NULL;
  if (queue->newest)
    queue->newest->newer = event;
  else
    atomic_store_explicit(&queue->oldest, event, memory_order_relaxed);
  queue->newest = event;
}

static void leave_queue(cl_event event, cl_event *ready) {
  cl_command_queue queue = event->queue;
  if (queue->barrier == event) queue->barrier = NULL;
  if (event->may_take_long) count_long_commands(queue, -1);
  *(event->newer ? &event->newer->older : &queue->newest) = event->older;
  if (event->older) {
    event->older->newer = event->newer;
    return;
  }
  atomic_store_explicit(&queue->oldest, event->newer, memory_order_release);
  if (event->newer && event->newer->waits_to_be_oldest) pcl_meet_dependency(event->newer, ready);
}

pcl_event_callback *pcl_settle(cl_event event, cl_int status, cl_event *ready) {
  pcl_event_callback *due = pcl_event_advance(event, status);
  for (pcl_dependency *dependency = event->dependents; dependency; dependency = dependency->next) {
    dependency->waiter->dependency_failed |= dependency->passes_failure_on && status < 0;
    pcl_meet_dependency(dependency->waiter, ready);
  }
  if (event->queue) leave_queue(event, ready);
  return due;
}

// Running commands, with no lock held.

static void mark_running(cl_event event, bool is_public) {
  if (event->is_profiled) event->start_ns = pcl_now_ns();
  if (!is_public) {  // it has no callbacks, and no thread can be adding one
    atomic_store_explicit(&event->status, CL_RUNNING, memory_order_relaxed);
    return;
  }
  pcl_acquire(pcl_scheduler_lock());
  pcl_event_callback *due = pcl_event_advance(event, CL_RUNNING);
  pcl_unlock(pcl_scheduler_lock());
  pcl_event_call(event, due);
}

// Runs a ready command, or the rest of one. `is_public` is whether the application may have its event yet.
static cl_int execute(cl_event event, bool briefly, bool is_public) {
  if (event->dependency_failed) return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (pcl_event_status(event) != CL_RUNNING) {
    const cl_int status = pcl_command_prepare(&event->command, event->queue);
    if (status != CL_SUCCESS) return status;
    mark_running(event, is_public);
  }
  if (pcl_has_stream(event->queue)) return pcl_issue(event, briefly);
  const cl_int status = pcl_command_run(&event->command, event->queue, briefly);
  if (status == PCL_UNFINISHED && !event->may_take_long) {
    event->may_take_long = true;
    count_long_commands(event->queue, 1);
  }
  return status;
}

// Posts the ready events that are worth it, and adds the rest to `mine`. With `may_continue`, this thread is ending a
// task of the pool and can go on to one of them.
static void distribute(cl_event ready, bool may_continue, cl_event *mine) {
  for (cl_event next; ready; ready = next) {
    next = ready->next;
    bool keep = ready->dependency_failed || ready->command.action == PCL_ACTION_NONE;
    if (!keep && may_continue && !*mine && !next) keep = pcl_pool_continue_with(&ready->task);
    if (!keep && pcl_pool_post(&ready->task)) continue;
    ready->next = *mine;
    *mine = ready;
  }
}

static uint64_t end_time(cl_event event) {
  const bool is_simulated = event->command.action == PCL_ACTION_LAUNCH && event->command.launch.simulated_ns;
  return is_simulated ? event->start_ns + event->command.launch.simulated_ns : pcl_now_ns();
}

// Ends a command, and drops the scheduler's reference to its event.
static void complete(cl_event event, cl_int status, bool may_continue, cl_event *mine) {
  if (event->is_profiled) event->end_ns = end_time(event);
  pcl_command_release(&event->command);  // first, so that whoever sees it complete holds the last references
  cl_event ready = NULL;
  pcl_acquire(pcl_scheduler_lock());
  pcl_event_callback *due = pcl_settle(event, status, &ready);
  pcl_unlock(pcl_scheduler_lock());
  pcl_latch_open(&event->finished);
  distribute(ready, may_continue && !due, mine);  // a slow callback must not hold up the next command
  pcl_event_call(event, due);
  pcl_release(event);
}

// A loop, not recursion, since chains of commands can be any length.
static void run_all(cl_event mine, bool may_continue) {
  while (mine) {
    cl_event event = mine;
    mine = event->next;
    // A brief command is tried alone first, which spares the other threads' attention.
    cl_int status = execute(
        event, pcl_event_status(event) != CL_RUNNING && pcl_command_is_brief(&event->command, event->queue), true);
    if (status == PCL_UNFINISHED) status = execute(event, false, true);
    if (pcl_has_stream(event->queue)) {
      distribute(pcl_take_off(event, status, may_continue ? PCL_IN_POOL : PCL_IN_OTHER_CALL), may_continue, &mine);
    } else {
      complete(event, status, may_continue, &mine);
    }
  }
}

void pcl_run_ready(cl_event ready) {
  cl_event mine = NULL;
  distribute(ready, false, &mine);
  run_all(mine, false);
}

static void run_task(pcl_task *task) {
  cl_event event = (cl_event)((char *)task - offsetof(struct _cl_event, task));
  event->next = NULL;
  run_all(event, true);
}

// Ends a command that ran in its own call and that nothing has come to wait for. Returns false if something has.
static bool vanish(cl_event event) {
  cl_event none_ready = NULL;
  pcl_acquire(pcl_scheduler_lock());
  const bool is_unseen =
      !event->newer && !event->dependents &&
      atomic_load_explicit(&event->object.references, memory_order_relaxed) == PCL_LIBRARY_REFERENCE &&
      pcl_event_keep_as_spare(event);
  if (is_unseen) leave_queue(event, &none_ready);
  pcl_unlock(pcl_scheduler_lock());
  return is_unseen;
}

// Starts a command that was ready when it was submitted. `held` is for pcl_command_retain. With `may_vanish`, the event
// has not retained its queue: those atomic operations would be much of a brief launch's time.
static void start(cl_event event, bool is_brief, bool blocking, bool may_vanish, void **held) {
  const cl_int status = is_brief || blocking ? execute(event, is_brief, false) : PCL_UNFINISHED;
  if (may_vanish && status == CL_SUCCESS && vanish(event)) return;
  if (may_vanish) pcl_retain(event->queue);
  cl_event mine = NULL;
  if (status == PCL_UNFINISHED) {
    pcl_command_retain(&event->command, held);
    distribute(event, false, &mine);
  } else if (pcl_has_stream(event->queue)) {
    pcl_command_retain(&event->command, held);
    distribute(pcl_take_off(event, status, PCL_IN_OWN_CALL), false, &mine);
  } else {
    complete(event, status, false, &mine);
  }
  run_all(mine, false);
}

// Queueing a brief command costs more than running it, so a backlog of them could feed itself for ever. Giving the
// worker a moment to empty the queue puts the application back on the path where commands run in its own calls.
static void let_backlog_drain(cl_command_queue queue) {
  for (uint64_t deadline = 0; oldest_event(queue); pcl_spin_pause()) {
    if (atomic_load_explicit(&queue->long_commands, memory_order_relaxed)) return;
    const uint64_t now = pcl_now_ns();
    if (!deadline) deadline = now + CATCH_UP_NS;
    if (now > deadline) return;
  }
}

// For a command that has to wait: has those land that it cannot simply follow.
static void request_dependencies(cl_command_queue queue, pcl_wait_list wait) {
  for (cl_uint i = 0; i < wait.count; i++)
    if (wait.events[i]->queue && wait.events[i]->queue->device != queue->device) pcl_request_landing(wait.events[i]);
  if (!pcl_is_in_order(queue)) pcl_request_landings(queue);
}

cl_int pcl_queue_submit(cl_command_queue queue, const pcl_command *command, pcl_wait_list wait, bool blocking,
                        cl_event *out_event) {
  const size_t held_at = pcl_round_up(command->payload.size, sizeof(void *));
  const size_t dependencies_at = held_at + command->held_count * sizeof(void *);
  const size_t storage_size = dependencies_at + ((size_t)wait.count + 1) * sizeof(pcl_dependency);
  const uint64_t references = PCL_LIBRARY_REFERENCE * (blocking ? 2 : 1) + (out_event ? PCL_APPLICATION_REFERENCE : 0);

  const bool is_brief = pcl_command_is_brief(command, queue);
  const bool ends_in_call = is_brief && !blocking && !pcl_has_stream(queue);
  if (ends_in_call && pcl_is_in_order(queue)) let_backlog_drain(queue);

  pcl_acquire(pcl_scheduler_lock());
  cl_event event = pcl_event_create(queue->context, queue, references, storage_size);
  if (!event) {
    pcl_unlock(pcl_scheduler_lock());
    return pcl_fail(queue->context, CL_OUT_OF_HOST_MEMORY, "no memory for a command of %zu bytes", storage_size);
  }
  char *storage = event->storage.data;
  void **held = (void **)(storage + held_at);
  pcl_command_capture(&event->command, command, storage);
  event->task = (pcl_task){.run = run_task, .group = queue};
  event->may_take_long = !is_brief;
  event->is_profiled = out_event && has_property(queue, CL_QUEUE_PROFILING_ENABLE);
  if (event->is_profiled) event->queued_ns = pcl_now_ns();
  enter_queue(event, wait, (pcl_dependency *)(storage + dependencies_at));
  const bool is_ready = event->unmet_dependencies == 0, may_vanish = is_ready && ends_in_call && !out_event;
  if (!may_vanish) pcl_retain(queue);
  if (!is_ready) pcl_command_retain(&event->command, held);
  pcl_unlock(pcl_scheduler_lock());

  if (is_ready) {
    start(event, is_brief, blocking, may_vanish, held);
  } else if (queue->context->has_device_memory) {
    request_dependencies(queue, wait);
  }
  cl_int status = CL_SUCCESS;
  if (blocking) {
    status = pcl_event_wait(event);
    if (status != CL_SUCCESS && out_event) pcl_object_drop(&event->object, PCL_APPLICATION_REFERENCE);
    pcl_release(event);
  }
  if (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    return pcl_fail(queue->context, status, "an event that the command waited for has failed");
  PCL_TRY(status);
  if (out_event) *out_event = event;
  return CL_SUCCESS;
}

cl_int pcl_event_wait(cl_event event) {
  const bool needs_whole_queue = event->queue && pcl_is_in_order(event->queue);
  pcl_await_landing(event);
  pcl_pool_wait(&event->finished, needs_whole_queue ? (const void *)event->queue : &event->task);
  return pcl_event_status(event);
}

void pcl_queue_finish(cl_command_queue queue) {
  // Commands that other threads submit meanwhile are not waited for.
  for (uint64_t end = UINT64_MAX; oldest_event(queue);) {
    pcl_acquire(pcl_scheduler_lock());
    end = pcl_min(end, queue->submitted);
    cl_event event = queue->newest;
    while (event && event->serial >= end) event = event->older;
    pcl_retain(event);
    pcl_unlock(pcl_scheduler_lock());
    if (!event) return;
    pcl_await_landing(event);
    pcl_pool_wait(&event->finished, queue);
    pcl_release(event);
  }
}

cl_int pcl_user_event_create(cl_context context, cl_event *out) {
  pcl_acquire(pcl_scheduler_lock());
  *out = pcl_event_create(context, NULL, PCL_APPLICATION_REFERENCE, 0);
  pcl_unlock(pcl_scheduler_lock());
  if (!*out) return pcl_out_of_memory(context);
  pcl_retain(context);
  (*out)->command.type = CL_COMMAND_USER;
  return CL_SUCCESS;
}

bool pcl_user_event_set(cl_event event, cl_int status) {
  cl_event ready = NULL, mine = NULL;
  pcl_retain(event);  // a thread that sees it complete may release it
  pcl_acquire(pcl_scheduler_lock());
  const bool is_first = pcl_event_status(event) == CL_SUBMITTED;
  pcl_event_callback *due = is_first ? pcl_settle(event, status, &ready) : NULL;
  pcl_unlock(pcl_scheduler_lock());
  pcl_latch_open(&event->finished);
  distribute(ready, false, &mine);
  pcl_event_call(event, due);
  pcl_release(event);
  run_all(mine, false);
  return is_first;
}

// Queues.

static void destroy_queue(void *object) {
  cl_command_queue queue = object;
  pcl_acquire(pcl_scheduler_lock());
  cl_command_queue *link = &all_queues;
  while (*link != queue) link = &(*link)->next_queue;
  *link = queue->next_queue;
  pcl_unlock(pcl_scheduler_lock());
  pcl_release(queue->device);
  pcl_release(queue->context);
  pcl_free(queue->property_list);
  pcl_free(queue);
}

cl_int pcl_queue_create(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                        const cl_queue_properties *property_list, size_t property_length, cl_command_queue *out) {
  cl_command_queue queue = pcl_allocate(1, sizeof *queue);
  if (queue) queue->property_list = pcl_duplicate(property_list, property_length * sizeof *property_list);
  if (!queue || !queue->property_list) {
    pcl_free(queue);
    return pcl_out_of_memory(context);
  }
  if (device->ops->stream) device->ops->stream->get_ready();
  pcl_object_init(&queue->object, PCL_OBJECT_QUEUE, PCL_APPLICATION_REFERENCE, destroy_queue);
  queue->context = pcl_retain(context);
  queue->device = pcl_retain(device);
  queue->property_length = property_length;
  atomic_init(&queue->properties, properties);
  pcl_acquire(pcl_scheduler_lock());
  queue->next_queue = all_queues;
  all_queues = queue;
  pcl_unlock(pcl_scheduler_lock());
  *out = queue;
  return CL_SUCCESS;
}

// The threads that were running them are gone, at unknown points, so what the commands hold is left to leak, and their
// callbacks stay the parent's.
static void fail_commands_in_child(void) {
  pcl_forget_flights();
  for (cl_command_queue queue = all_queues; queue; queue = queue->next_queue) {
    for (cl_event event = oldest_event(queue); event; event = event->newer) {
      atomic_store_explicit(&event->status, CL_OUT_OF_RESOURCES, memory_order_relaxed);
      pcl_latch_open(&event->finished);
    }
    atomic_store_explicit(&queue->oldest, NULL, memory_order_relaxed);
    atomic_store_explicit(&queue->long_commands, 0, memory_order_relaxed);
    queue->newest = queue->barrier = NULL;
  }
}

bool pcl_scheduler_configure(void) { return pcl_fork_on_child(fail_commands_in_child); }
