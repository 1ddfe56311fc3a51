#include "src/exec/trace_command.h"

#include <inttypes.h>
#include <stdio.h>

#include "src/base/arithmetic.h"
#include "src/base/trace.h"
#include "src/exec/queue.h"

#define NAME(type) [CL_COMMAND_##type - CL_COMMAND_NDRANGE_KERNEL] = #type

static const char *const names[] = {
    NAME(NATIVE_KERNEL),
    NAME(READ_BUFFER),
    NAME(WRITE_BUFFER),
    NAME(COPY_BUFFER),
    NAME(READ_IMAGE),
    NAME(WRITE_IMAGE),
    NAME(COPY_IMAGE),
    NAME(COPY_IMAGE_TO_BUFFER),
    NAME(COPY_BUFFER_TO_IMAGE),
    NAME(MAP_BUFFER),
    NAME(MAP_IMAGE),
    NAME(UNMAP_MEM_OBJECT),
    NAME(MARKER),
    NAME(READ_BUFFER_RECT),
    NAME(WRITE_BUFFER_RECT),
    NAME(COPY_BUFFER_RECT),
    NAME(BARRIER),
    NAME(MIGRATE_MEM_OBJECTS),
    NAME(FILL_BUFFER),
    NAME(FILL_IMAGE),
    NAME(SVM_FREE),
    NAME(SVM_MEMCPY),
    NAME(SVM_MEMFILL),
    NAME(SVM_MAP),
    NAME(SVM_UNMAP),
    NAME(SVM_MIGRATE_MEM),
    NAME(NDRANGE_KERNEL),
    NAME(TASK),
};

static const char *name_of(const pcl_command *command) {
  if (command->action == PCL_ACTION_LAUNCH) return command->launch.kernel->name;
  const size_t index = command->type - CL_COMMAND_NDRANGE_KERNEL;
  return index < PCL_COUNT_OF(names) && names[index] ? names[index] : "command";
}

static void put_sizes(pcl_text *out, const uint64_t *sizes, uint32_t count) {
  for (uint32_t d = 0; d < count; d++) pcl_text_format(out, "%s%" PRIu64, d ? " x " : "", sizes[d]);
}

void pcl_trace_command(const pcl_command *command, cl_command_queue queue, uint64_t start_ns, cl_int status) {
  char queue_name[32], error[16];
  (void)snprintf(queue_name, sizeof queue_name, "%p", (void *)queue);
  (void)snprintf(error, sizeof error, "%d", status);
  pcl_trace_detail details[6] = {{"device", queue->device->ops->name}, {"queue", queue_name}}, *next = details + 2;
  pcl_text size = {0}, local_size = {0};
  if (command->action == PCL_ACTION_LAUNCH) {
    const pcl_launch_header *header = command->launch.block;
    put_sizes(&size, header->global_size, header->work_dim);
    put_sizes(&local_size, header->local_size, header->work_dim);
    *next++ = (pcl_trace_detail){"global size", pcl_text_string(&size)};
    *next++ = (pcl_trace_detail){"group size", pcl_text_string(&local_size)};
  } else if (command->action == PCL_ACTION_COPY || command->action == PCL_ACTION_FILL) {
    put_sizes(&size, &(uint64_t){pcl_transfer_size(&command->transfer)}, 1);
    *next++ = (pcl_trace_detail){"bytes", pcl_text_string(&size)};
  }
  if (status < 0) *next = (pcl_trace_detail){"error", error};
  pcl_trace_slice(command->action == PCL_ACTION_LAUNCH ? "kernel" : "command", name_of(command), start_ns, details);
  pcl_text_clear(&size);
  pcl_text_clear(&local_size);
}
