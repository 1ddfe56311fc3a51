#include "src/exec/command.h"

#include <string.h>

#include "src/base/log.h"
#include "src/base/trace.h"
#include "src/exec/context.h"
#include "src/exec/placement.h"
#include "src/exec/queue.h"
#include "src/exec/trace_command.h"

enum { BRIEF_TRANSFER_SIZE = 128 << 10 };

void pcl_command_capture(pcl_command *to, const pcl_command *from, void *payload) {
  *to = *from;
  to->payload.data = from->payload.size ? memcpy(payload, from->payload.data, from->payload.size) : NULL;
  if (from->action == PCL_ACTION_LAUNCH)
    to->header = to->launch.block = memcpy(payload, from->header, sizeof *from->header);
}

void pcl_command_retain(pcl_command *command, void **held) {
  for (cl_uint i = 0; i < command->held_count; i++) held[i] = pcl_retain(command->held[i]);
  if (command->action == PCL_ACTION_LAUNCH) pcl_retain(command->launch.executable);
  command->held = held;
  command->is_retained = true;
}

void pcl_command_release(pcl_command *command) {
  if (!command->is_retained) return;
  for (cl_uint i = 0; i < command->held_count; i++) pcl_release(command->held[i]);
  if (command->action == PCL_ACTION_LAUNCH) pcl_release(command->launch.executable);
}

// Issuing takes no time, unless the host has to copy much, or to wait for the device to give it something.
static bool is_brief_to_issue(const pcl_command *command, cl_device_id device) {
  switch (command->action) {
    case PCL_ACTION_LAUNCH: return device->ops->is_brief(&command->launch, command->header);
    case PCL_ACTION_COPY:
      return command->held[0] && (command->held[1] || pcl_transfer_size(&command->transfer) <= BRIEF_TRANSFER_SIZE);
    default: return pcl_memory_is_placed(command, device);
  }
}

bool pcl_command_is_brief(const pcl_command *command, cl_command_queue queue) {
  if (queue->device->ops->stream) return is_brief_to_issue(command, queue->device);
  if (queue->context->has_device_memory && !pcl_memory_is_placed(command, queue->device)) return false;
  switch (command->action) {
    case PCL_ACTION_NONE:
    case PCL_ACTION_MIGRATE: return true;
    case PCL_ACTION_COPY:
    case PCL_ACTION_FILL: return pcl_transfer_size(&command->transfer) <= BRIEF_TRANSFER_SIZE;
    case PCL_ACTION_LAUNCH:
      return !command->launch.uses_svm && command->launch.device->ops->is_brief(&command->launch, command->header);
    case PCL_ACTION_NATIVE:
    case PCL_ACTION_FREE_SVM: break;
  }
  return false;
}

// The user has asked for these, so they are printed if the application is not listening.
static void report_faults(cl_context context, cl_int status, const char *lines) {
  for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
    pcl_fail(context, status, "%.*s", (int)(end - lines), lines);
    if (!context->notify) pcl_print_error(lines, (size_t)(end - lines));
  }
}

static cl_int report(const pcl_command *command, cl_command_queue queue, cl_int status, pcl_text *log) {
  if (status < 0 && command->action == PCL_ACTION_LAUNCH && command->launch.has_faults) {
    report_faults(queue->context, status, pcl_text_string(log));
  } else if (status < 0) {
    const char *cause = log->size ? log->data : "out of memory";
    const int size = (int)strlen(cause) - (cause[strlen(cause) - 1] == '\n');
    if (command->action == PCL_ACTION_LAUNCH)
      pcl_fail(queue->context, status, "kernel %s could not run: %.*s", command->launch.kernel->name, size, cause);
    else
      pcl_fail(queue->context, status, "memory could not be moved: %.*s", size, cause);
  }
  if (log->data) pcl_text_clear(log);
  return status;
}

cl_int pcl_command_prepare(pcl_command *command, cl_command_queue queue) {
  pcl_text log = {0};
  cl_int status = CL_SUCCESS;
  // Moving is all that a migration does, so that counts as running.
  if (queue->context->has_device_memory && command->action != PCL_ACTION_MIGRATE)
    status = pcl_place_memory(command, queue->device, &log);
  if (status == CL_SUCCESS && command->action == PCL_ACTION_LAUNCH)
    status = queue->device->ops->prepare(&command->launch, &log);
  return report(command, queue, status, &log);
}

static void free_svm(const pcl_command *command, cl_command_queue queue) {
  void **pointers = (void **)command->payload.data;
  const cl_uint count = (cl_uint)(command->payload.size / sizeof *pointers);
  if (command->free_svm.callback)
    command->free_svm.callback(queue, count, pointers, command->free_svm.user_data);
  else
    for (cl_uint i = 0; i < count; i++) pcl_svm_free(queue->context, pointers[i]);
}

static cl_int run(pcl_command *command, cl_command_queue queue, bool briefly) {
  pcl_text log = {0};
  switch (command->action) {
    case PCL_ACTION_NONE: break;
    case PCL_ACTION_COPY:
    case PCL_ACTION_FILL:
      if (queue->context->has_device_memory)
        return report(command, queue, pcl_transfer_in_place(command, queue->device, &log), &log);
      pcl_transfer_on_host(command);
      break;
    case PCL_ACTION_MIGRATE: return report(command, queue, pcl_place_memory(command, queue->device, &log), &log);
    case PCL_ACTION_NATIVE: command->native((void *)command->payload.data); break;
    case PCL_ACTION_FREE_SVM: free_svm(command, queue); break;
    case PCL_ACTION_LAUNCH:
      return report(command, queue, queue->device->ops->run(&command->launch, briefly, &log), &log);
  }
  return CL_SUCCESS;
}

cl_int pcl_command_run(pcl_command *command, cl_command_queue queue, bool briefly) {
  if (!pcl_is_tracing) return run(command, queue, briefly);
  const uint64_t start_ns = pcl_now_ns();
  const cl_int status = run(command, queue, briefly);
  pcl_trace_command(command, queue, start_ns, status);
  return status;
}
