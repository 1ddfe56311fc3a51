#include "src/devices/cpu/checks/checked_run.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/devices/cpu/checks/checking.h"
#include "src/devices/cpu/variant.h"

enum {
  MAX_REFUSALS = 1 << 20,  // a loop that waits for a refused read to change would never end
  LOWEST_ADDRESS = 1 << 16,
};

// A worker with the block that leads to it. Its items follow the block.
typedef struct linked_worker {
  pcl_worker worker;
  uint64_t block[];
} linked_worker;

typedef struct checked_launch {
  pcl_checking checking;
  linked_worker *shared;  // with bounds checks alone
} checked_launch;

// Memory outside the arguments is allowed only to a launch that has SVM, which may be any of the application's.
static bool is_shared_memory(const pcl_launch *launch, const pcl_deed *deed) {
  if (deed->object || !launch->uses_svm) return false;
  const pcl_span *block = pcl_find_svm_block(pcl_block_svm_list(launch->kernel, launch->block), deed->value);
  return block ? pcl_fits(deed->address - block->start, deed->size, block->size) : deed->value >= LOWEST_ADDRESS;
}

static uint32_t refuse(pcl_checking *checking, pcl_fault_kind kind, const pcl_deed *deed) {
  pcl_note_fault(checking, &(pcl_fault){kind, *deed, NULL, 0});
  return atomic_fetch_add_explicit(&checking->refusals, 1, memory_order_relaxed) >= MAX_REFUSALS;
}

static uint32_t hear(void *state, const pcl_check_site *site, uint64_t who, const pcl_check_object *object,
                     int64_t offset, uint64_t size, uint64_t address, uint64_t value) {
  linked_worker *linked = state;
  pcl_checking *checking = linked->worker.checking;
  pcl_deed deed = {site, who, object, offset, size, address, value};
  switch (site->event) {
    case PCL_CHECK_TOUCH: pcl_note_touch(&linked->worker, &deed); return false;
    case PCL_CHECK_REACH: return is_shared_memory(checking->launch, &deed);
    case PCL_CHECK_GIVE_UP: return true;
    case PCL_CHECK_BAD_ACCESS: return refuse(checking, PCL_FAULT_OF_ACCESS, &deed);
    case PCL_CHECK_SUBSCRIPT: return refuse(checking, PCL_FAULT_OF_SUBSCRIPT, &deed);
    case PCL_CHECK_BAD_INDEX:
      deed.offset = pcl_offset_of_index(site, (uint64_t)offset);
      deed.size = site->size;
      return refuse(checking, PCL_FAULT_OF_ACCESS, &deed);
    case PCL_CHECK_PIXEL: deed.address -= (uintptr_t)linked->block; return refuse(checking, PCL_FAULT_OF_PIXEL, &deed);
    default: pcl_note_meeting(&linked->worker, &deed); return false;
  }
}

pcl_check_limits pcl_limits_of_argument(const pcl_launch *launch, uint32_t index) {
  if (index < launch->kernel->argument_count) return pcl_block_limits(launch->kernel, launch->block)[index];
  const uint64_t size = launch->executable->module.table->variables_size;
  return (pcl_check_limits){0, size, size, true};
}

static linked_worker *create_worker(pcl_checking *checking, uint64_t item_count) {
  const pcl_launch *launch = checking->launch;
  const pcl_kernel_info *kernel = launch->kernel;
  const size_t block_size = pcl_checked_block_size(kernel->block_size, kernel->argument_count);
  linked_worker *linked = pcl_allocate(1, sizeof *linked + block_size + (size_t)item_count * sizeof(pcl_item_state));
  if (!linked) return NULL;
  char *block = memcpy(linked->block, launch->block, kernel->block_size);
  linked->worker = (pcl_worker){.checking = checking, .items = (pcl_item_state *)(block + block_size)};
  pcl_check_link *link = (pcl_check_link *)(block + kernel->block_size);
  const pcl_check_function function = hear;
  *link = (pcl_check_link){(uintptr_t)function, (uintptr_t)linked, (uintptr_t)&checking->has_failed};
  pcl_check_limits *limits = (pcl_check_limits *)(link + 1);
  for (uint32_t i = 0; i <= kernel->argument_count; i++) limits[i] = pcl_limits_of_argument(launch, i);
  return linked;
}

static uint64_t watched_size(const pcl_launch *launch) {
  const pcl_svm_list *svm = pcl_block_svm_list(launch->kernel, launch->block);
  uint64_t size = launch->executable->module.table->variables_size;
  for (uint64_t i = 0; i < svm->count; i++) size += svm->blocks[i].size;
  for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
    const pcl_check_limits limits = pcl_limits_of_argument(launch, i);
    if (limits.is_watched && !limits.before) size += limits.writable;
  }
  return size;
}

bool pcl_start_checking(pcl_launch *launch) {
  checked_launch *checked = pcl_allocate(1, sizeof *checked);
  if (!checked) return false;
  checked->checking.launch = launch;
  if (!(launch->tools & PCL_TOOL_CHECK_ALL)) checked->shared = create_worker(&checked->checking, 0);
  const bool is_ready = launch->tools & PCL_TOOL_CHECK_ALL
                            ? pcl_shadow_create(watched_size(launch), &checked->checking.shadow)
                            : checked->shared != NULL;
  if (is_ready)
    launch->checking = checked;
  else
    pcl_free(checked);
  return is_ready;
}

static void run_with(const pcl_launch *launch, const linked_worker *linked, uint64_t first, uint64_t end, char *arena) {
  pcl_variant_run(launch->code, (const pcl_launch_header *)linked->block, first, end, arena,
                  arena + launch->local_arguments_size);
}

void pcl_run_checked_groups(const pcl_launch *launch, uint64_t first, uint64_t end, char *arena) {
  checked_launch *checked = launch->checking;
  pcl_checking *checking = &checked->checking;
  if (checked->shared) {
    run_with(launch, checked->shared, first, end, arena);
    return;
  }
  linked_worker *linked = create_worker(checking, pcl_most_group_items(launch->block));
  if (!linked) {
    atomic_store_explicit(&checking->lacked_memory, true, memory_order_relaxed);
    return;
  }
  linked->worker.arena = arena;
  for (uint64_t group = first; group < end; group++) {
    pcl_begin_group(&linked->worker, group);
    run_with(launch, linked, group, group + 1, arena);
    pcl_end_group(&linked->worker);
  }
  pcl_free(linked);
}

bool pcl_has_found_faults(const pcl_launch *launch) {
  return atomic_load_explicit(&((checked_launch *)launch->checking)->checking.has_failed, memory_order_relaxed);
}

// A file's name could otherwise start a line of its own.
static void end_line(pcl_text *log, size_t start) {
  for (size_t i = start; i < log->size; i++)
    if ((unsigned char)log->data[i] < ' ') log->data[i] = '?';
  pcl_text_format(log, "\n");
}

cl_int pcl_finish_checking(pcl_launch *launch, pcl_text *log) {
  checked_launch *checked = launch->checking;
  pcl_checking *checking = &checked->checking;
  for (unsigned i = 0; i < checking->fault_count; i++) {
    const size_t start = log->size;
    pcl_describe_fault(launch, &checking->faults[i], log);
    end_line(log, start);
  }
  if (checking->has_more_faults) pcl_text_format(log, "kernel %s has more faults than these\n", launch->kernel->name);
  launch->has_faults = checking->fault_count > 0;
  const bool lacked_memory = atomic_load_explicit(&checking->lacked_memory, memory_order_relaxed);
  pcl_shadow_destroy(&checking->shadow);
  pcl_free((void *)atomic_load_explicit(&checking->publications, memory_order_relaxed));
  pcl_free(checked->shared);
  pcl_free(checked);
  launch->checking = NULL;
  if (launch->has_faults) return CL_OUT_OF_RESOURCES;
  if (lacked_memory) pcl_text_format(log, "no memory to check it");
  return lacked_memory ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
}
