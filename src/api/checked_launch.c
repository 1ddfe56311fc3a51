#include "src/api/checked_launch.h"

#include <stdlib.h>
#include <string.h>

#include "src/api/memory.h"
#include "src/base/memory.h"
#include "src/devices/limits.h"

static int by_start(const void *a, const void *b) {
  const uint64_t x = ((const pcl_span *)a)->start, y = ((const pcl_span *)b)->start;
  return (x > y) - (x < y);
}

static void note_svm_block(void *payload, const pcl_storage *block) {
  const pcl_span span = {(uintptr_t)block->data, block->size};
  pcl_text_append(payload, (const char *)&span, sizeof span);
}

// Memory that clSVMAlloc did not give is the application's own, of a size that we cannot know.
static pcl_check_limits limits_of_pointer(const pcl_svm_list *svm, uint64_t address) {
  const pcl_span *block = pcl_find_svm_block(svm, address);
  if (block) return (pcl_check_limits){address - block->start, block->size, block->size, true};
  const uint64_t half = SIZE_MAX / 4 + 1;
  return (pcl_check_limits){half + address % PCL_MAX_ALIGNMENT, 2 * half, 2 * half, true};
}

static bool may_be_written(const pcl_launch *launch, const pcl_span *spans, cl_uint index) {
  for (cl_uint i = 0; i < launch->kernel->argument_count; i++)
    if (launch->kernel->arguments[i].may_be_written && pcl_spans_overlap(spans[i], spans[index])) return true;
  return launch->uses_svm;
}

static pcl_check_limits limits_of(const pcl_launch *launch, const pcl_arguments *arguments, cl_uint index,
                                  const pcl_svm_list *svm) {
  const pcl_span *spans = pcl_block_spans(launch->kernel, arguments->block);
  const pcl_argument_state *state = &arguments->states[index];
  cl_mem memory = arguments->memories[index];
  if (!memory && state->is_svm) return limits_of_pointer(svm, spans[index].start);
  if (!memory) return (pcl_check_limits){0, state->local_size, state->local_size, true};
  // Reading a write-only buffer harms nothing here, so it is not among the bounds checks.
  const bool is_unreadable = (memory->flags & CL_MEM_WRITE_ONLY) && (launch->tools & PCL_TOOL_CHECK_ALL);
  const bool is_unwritable = (memory->flags & CL_MEM_READ_ONLY) ||
                             launch->kernel->arguments[index].address_qualifier == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  return (pcl_check_limits){0, is_unreadable ? 0 : memory->size, is_unwritable ? 0 : memory->size,
                            may_be_written(launch, spans, index)};
}

cl_int pcl_enqueue_checked(const pcl_request *request, pcl_command command, cl_kernel kernel) {
  const pcl_kernel_info *info = command.launch.kernel;
  pcl_text payload = {0};
  pcl_text_append(&payload, command.payload.data, command.payload.size);
  for (cl_uint i = 0; i < info->argument_count; i++)
    pcl_text_append(&payload, (const char *)&(pcl_check_limits){0}, sizeof(pcl_check_limits));
  pcl_text_append(&payload, (const char *)&(uint64_t){0}, sizeof(pcl_svm_list));
  const size_t fixed_size = payload.size;
  if (command.launch.uses_svm) pcl_svm_visit(kernel->context, note_svm_block, &payload);
  if (payload.truncated) {
    pcl_text_clear(&payload);
    return pcl_out_of_memory(kernel->context);
  }

  pcl_svm_list *svm = pcl_block_svm_list(info, payload.data);
  svm->count = (payload.size - fixed_size) / sizeof(pcl_span);
  qsort(svm->blocks, (size_t)svm->count, sizeof(pcl_span), by_start);
  for (cl_uint i = 0; i < info->argument_count; i++) {
    pcl_block_limits(info, payload.data)[i] = limits_of(&command.launch, &kernel->arguments, i, svm);
    if (info->arguments[i].kind != PCL_ARGUMENT_LOCAL) continue;
    const uint32_t size = (uint32_t)kernel->arguments.states[i].local_size;
    memcpy(payload.data + info->arguments[i].offset + PCL_LOCAL_SIZE_IN_SLOT, &size, sizeof size);
  }
  command.payload = (pcl_bytes){payload.data, payload.size};
  const cl_int status = pcl_enqueue(request, &command);
  pcl_text_clear(&payload);
  return status;
}
