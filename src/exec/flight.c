#include "src/exec/flight.h"

#include "src/base/arithmetic.h"
#include "src/base/os.h"
#include "src/exec/context.h"

enum { MAX_IN_FLIGHT = 250 };  // each holds its memory objects, and no more events are kept as spares

// One device's events in flight, in the order of their tickets. Under the scheduler's lock.
typedef struct flights {
  pcl_task watcher;
  cl_device_id device;
  cl_event first, last;
  uint64_t issued, finished;  // the last ticket given out, and the last that the device is known to be past
  bool is_watched;            // the watcher is posted and has not begun
  bool is_landing;            // one thread at a time completes them, which keeps them in order
  uint64_t end_ns;            // of the last profiled one; that thread's
} flights;

static flights by_home[1 + PCL_MAX_ROOT_DEVICES];

static flights *flights_of(cl_command_queue queue) { return &by_home[queue->device->home]; }

void pcl_forget_flights(void) {
  for (flights *f = by_home; f < by_home + PCL_COUNT_OF(by_home); f++)
    *f = (flights){.issued = f->issued, .finished = f->issued};
}

cl_int pcl_issue(cl_event event, bool briefly) {
  const pcl_stream_ops *stream = event->queue->device->ops->stream;
  if (event->is_profiled) event->flight.start_mark = stream->make_mark();
  const cl_int status = pcl_command_run(&event->command, event->queue, briefly);
  if (event->is_profiled) event->flight.end_mark = stream->make_mark();
  return status;
}

// The device does not say which of them went wrong, and its memory is lost to all.
static void fail_up_to(flights *f, uint64_t ticket, cl_int status, const pcl_text *log) {
  cl_event newest = NULL;
  pcl_acquire(pcl_scheduler_lock());
  for (cl_event event = f->first; event && event->flight.ticket <= ticket; event = event->next) {
    if (event->flight.ticket <= f->finished || event->flight.outcome != CL_SUCCESS) continue;
    event->flight.outcome = status;
    newest = event;
  }
  pcl_retain(newest);
  pcl_unlock(pcl_scheduler_lock());
  if (newest) pcl_fail(newest->context, status, "a command failed on the device: %s", pcl_text_string(log));
  pcl_release(newest);
}

// The two clocks are matched only to within microseconds, which must not upset the order.
static void read_times(flights *f, cl_event event) {
  uint64_t start = 0, duration = 0;
  if (!f->device->ops->stream->read_marks(event->flight.start_mark, event->flight.end_mark, &start, &duration))
    start = event->start_ns;
  event->start_ns = pcl_max(pcl_max(start, event->queued_ns), f->end_ns);
  event->end_ns = f->end_ns = event->start_ns + duration;
}

static cl_event take_finished(flights *f) {
  pcl_acquire(pcl_scheduler_lock());
  cl_event event = f->first && f->first->flight.ticket <= f->finished ? f->first : NULL;
  if (event) f->first = event->next;
  f->is_landing = event != NULL;
  pcl_unlock(pcl_scheduler_lock());
  return event;
}

// Callbacks come last, so that they hold up no other event.
static void complete_finished(flights *f) {
  cl_event ready = NULL, with_callbacks = NULL, *end = &with_callbacks;
  for (cl_event event; (event = take_finished(f));) {
    if (event->is_profiled) read_times(f, event);
    pcl_command_release(&event->command);
    pcl_acquire(pcl_scheduler_lock());
    event->flight.due = pcl_settle(event, event->flight.outcome, &ready);
    pcl_unlock(pcl_scheduler_lock());
    pcl_latch_open(&event->finished);
    event->next = NULL;
    if (event->flight.due) {
      *end = event;
      end = &event->next;
    } else {
      pcl_release(event);
    }
  }
  pcl_run_ready(ready);
  for (cl_event event = with_callbacks, next; event; event = next) {
    next = event->next;
    pcl_event_call(event, event->flight.due);
    pcl_release(event);
  }
}

static void land(flights *f) {
  pcl_acquire(pcl_scheduler_lock());
  const uint64_t ticket = f->issued;
  const bool is_needed = f->finished < ticket;
  pcl_unlock(pcl_scheduler_lock());
  if (!is_needed) return;
  pcl_text log = {0};
  const cl_int status = f->device->ops->memory->finish(&log);
  if (status != CL_SUCCESS) fail_up_to(f, ticket, status, &log);
  if (log.data) pcl_text_clear(&log);

  pcl_acquire(pcl_scheduler_lock());
  f->finished = pcl_max(f->finished, ticket);
  const bool is_free = !f->is_landing;
  f->is_landing = true;
  pcl_unlock(pcl_scheduler_lock());
  if (is_free) complete_finished(f);
}

static void watch(pcl_task *task) {
  flights *f = (flights *)task;
  pcl_acquire(pcl_scheduler_lock());
  f->is_watched = false;
  pcl_unlock(pcl_scheduler_lock());
  land(f);
}

void pcl_request_landings(cl_command_queue queue) {
  if (!pcl_has_stream(queue)) return;
  flights *f = flights_of(queue);
  pcl_acquire(pcl_scheduler_lock());
  const bool is_needed = !f->is_watched && f->finished < f->issued;
  f->is_watched |= is_needed;
  if (is_needed) f->watcher.run = watch;
  pcl_unlock(pcl_scheduler_lock());
  if (is_needed && !pcl_pool_post(&f->watcher)) watch(&f->watcher);
}

// Returns whether it is in flight. If it has yet to be, taking off sees the wish.
static bool want(cl_event event) {
  if (!pcl_has_stream(event->queue)) return false;
  pcl_acquire(pcl_scheduler_lock());
  event->flight.is_wanted = true;
  const bool is_in_flight = event->flight.ticket > flights_of(event->queue)->finished;
  pcl_unlock(pcl_scheduler_lock());
  return is_in_flight;
}

void pcl_await_landing(cl_event event) {
  if (want(event)) land(flights_of(event->queue));
}

void pcl_request_landing(cl_event event) {
  if (want(event)) pcl_request_landings(event->queue);
}

static void release_followers(cl_event event, cl_event *ready) {
  for (pcl_dependency **link = &event->dependents; *link;) {
    pcl_dependency *dependency = *link;
    if (!pcl_can_follow(dependency->waiter, event)) {
      link = &dependency->next;
      continue;
    }
    *link = dependency->next;
    dependency->waiter->dependency_failed |= dependency->passes_failure_on && event->flight.outcome < 0;
    pcl_meet_dependency(dependency->waiter, ready);
  }
  if (event->newer && event->newer->waits_to_be_oldest && pcl_is_in_order(event->queue)) {
    event->newer->waits_to_be_oldest = false;
    pcl_meet_dependency(event->newer, ready);
  }
}

cl_event pcl_take_off(cl_event event, cl_int status, pcl_issuer issuer) {
  flights *f = flights_of(event->queue);
  cl_event ready = NULL;
  pcl_acquire(pcl_scheduler_lock());
  if (!f->first) f->device = event->queue->device;
  event->flight.ticket = ++f->issued;
  event->flight.outcome = status;
  event->next = NULL;
  *(f->first ? &f->last->next : &f->first) = event;
  f->last = event;
  release_followers(event, &ready);
  // The application may have flushed while the command waited. A follower that is ready takes that duty over.
  const bool is_wanted = event->flight.is_wanted || (!ready && (issuer != PCL_IN_OWN_CALL || event->newer));
  const bool lands_now = f->issued - f->finished >= MAX_IN_FLIGHT || (is_wanted && !ready && issuer == PCL_IN_POOL);
  cl_command_queue queue = is_wanted && !lands_now ? pcl_retain(event->queue) : NULL;
  pcl_unlock(pcl_scheduler_lock());
  if (lands_now) land(f);
  pcl_request_landings(queue);
  pcl_release(queue);
  return ready;
}
