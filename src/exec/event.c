#include "src/exec/event.h"

#include "src/base/memory.h"
#include "src/exec/context.h"

enum { MAX_SPARE_EVENTS = 256, MIN_STORAGE_SIZE = 512, MAX_SPARE_STORAGE_SIZE = 8192 };

struct pcl_event_callback {
  pcl_event_function function;
  void *user_data;
  cl_int trigger;
  pcl_event_callback *next;
};

// Under the scheduler's lock.
static cl_event spare_events;
static unsigned spare_count;

static void free_event(cl_event event) {
  pcl_storage_free(&event->storage);
  pcl_free(event);
}

bool pcl_event_keep_as_spare(cl_event event) {
  if (spare_count == MAX_SPARE_EVENTS || event->storage.size > MAX_SPARE_STORAGE_SIZE) return false;
  event->next = spare_events;
  spare_events = event;
  spare_count++;
  return true;
}

static void destroy_event(void *object) {
  cl_event event = object;
  void *owner = event->queue ? (void *)event->queue : event->context;
  for (pcl_event_callback *callback = event->callbacks, *next; callback; callback = next) {
    next = callback->next;  // only a user event that was never set has any left
    pcl_free(callback);
  }
  pcl_acquire(pcl_scheduler_lock());
  const bool is_kept = pcl_event_keep_as_spare(event);
  pcl_unlock(pcl_scheduler_lock());
  if (!is_kept) free_event(event);
  pcl_release(owner);
}

void pcl_free_spare_events(void) {
  pcl_acquire(pcl_scheduler_lock());
  cl_event event = spare_events;
  spare_events = NULL;
  spare_count = 0;
  pcl_unlock(pcl_scheduler_lock());
  for (cl_event next; event; event = next) {
    next = event->next;
    free_event(event);
  }
}

cl_event pcl_event_create(cl_context context, cl_command_queue queue, uint64_t references, size_t storage_size) {
  cl_event event = spare_events;
  if (event) {
    spare_events = event->next;
    spare_count--;
  } else {
    event = pcl_allocate(1, sizeof *event);
    if (!event) return NULL;
  }
  if (!pcl_storage_reserve(&event->storage, storage_size < MIN_STORAGE_SIZE ? MIN_STORAGE_SIZE : storage_size)) {
    free_event(event);
    return NULL;
  }
  pcl_object_init(&event->object, PCL_OBJECT_EVENT, references, destroy_event);
  event->context = context;
  event->queue = queue;
  event->finished = (pcl_latch){0};
  event->flight = (pcl_flight){0};
  atomic_init(&event->status, CL_SUBMITTED);
  event->callbacks = NULL;
  event->dependents = NULL;
  event->unmet_dependencies = 0;
  event->is_profiled = event->dependency_failed = event->waits_to_be_oldest = false;
  event->next = NULL;
  return event;
}

cl_int pcl_event_add_callback(cl_event event, cl_int trigger, pcl_event_function function, void *user_data) {
  pcl_event_callback *callback = pcl_allocate(1, sizeof *callback);
  if (!callback) return pcl_out_of_memory(event->context);
  *callback = (pcl_event_callback){.function = function, .user_data = user_data, .trigger = trigger};
  pcl_acquire(pcl_scheduler_lock());
  const bool is_due = pcl_event_status(event) <= trigger;
  if (!is_due) {
    callback->next = event->callbacks;
    event->callbacks = callback;
  }
  pcl_unlock(pcl_scheduler_lock());
  if (is_due) pcl_event_call(event, callback);
  return CL_SUCCESS;
}

pcl_event_callback *pcl_event_advance(cl_event event, cl_int status) {
  atomic_store_explicit(&event->status, status, memory_order_release);
  pcl_event_callback *due = NULL;
  for (pcl_event_callback **link = &event->callbacks; *link;) {
    pcl_event_callback *callback = *link;
    if (status > callback->trigger) {
      link = &callback->next;
      continue;
    }
    *link = callback->next;
    callback->next = due;
    due = callback;
  }
  return due;
}

void pcl_event_call(cl_event event, pcl_event_callback *callbacks) {
  if (!callbacks) return;
  const cl_int status = pcl_event_status(event);
  pcl_retain(event);  // a callback may release it
  for (pcl_event_callback *next; callbacks; callbacks = next) {
    next = callbacks->next;
    callbacks->function(event, status < 0 ? status : callbacks->trigger, callbacks->user_data);
    pcl_free(callbacks);
  }
  pcl_release(event);
}
