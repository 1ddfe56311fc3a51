// The faults of a launch.
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/sync.h"
#include "src/devices/cpu/checks/checking.h"

void pcl_locate_group(const pcl_launch_header *header, uint64_t group, uint64_t origin[3], uint64_t extents[3]) {
  for (int d = 0; d < 3; d++) {
    const uint64_t start = group % header->group_count[d] * header->local_size[d];
    group /= header->group_count[d];
    origin[d] = header->global_offset[d] + start;
    extents[d] = pcl_min(header->local_size[d], header->global_size[d] - start);
  }
}

int pcl_argument_at(const pcl_launch *launch, uint64_t address) {
  const pcl_span *spans = pcl_block_spans(launch->kernel, launch->block);
  for (uint32_t i = 0; i < launch->kernel->argument_count; i++)
    if (address - spans[i].start < spans[i].size) return (int)i;
  return PCL_NOT_AN_ARGUMENT;
}

static bool is_same_line(const pcl_check_site *a, const pcl_check_site *b) {
  return a == b || (a->line == b->line && strcmp(pcl_file_of(a), pcl_file_of(b)) == 0);
}

static bool is_alike(const pcl_fault *a, const pcl_fault *b) {
  const bool differs_in_direction = (a->deed.site->access ^ b->deed.site->access) & PCL_ACCESS_WRITES;
  return a->kind == b->kind && a->deed.object == b->deed.object &&
         (a->kind == PCL_FAULT_RACE || !differs_in_direction) && is_same_line(a->deed.site, b->deed.site);
}

void pcl_note_fault(pcl_checking *checking, const pcl_fault *fault) {
  atomic_store_explicit(&checking->has_failed, true, memory_order_relaxed);
  pcl_acquire(pcl_lock_of(checking));
  unsigned i = 0;
  while (i < checking->fault_count && !is_alike(&checking->faults[i], fault)) i++;
  if (i == PCL_MAX_FAULTS) {
    checking->has_more_faults = true;
  } else if (i == checking->fault_count) {
    checking->faults[checking->fault_count++] = *fault;
  } else if (fault->deed.who < checking->faults[i].deed.who) {
    checking->faults[i] = *fault;
  }
  pcl_unlock(pcl_lock_of(checking));
}
