// Barriers and asynchronous copies, which every work-item of a group must reach alike, and fences.
#include <string.h>

#include "src/base/digest.h"
#include "src/devices/cpu/checks/checking.h"

enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2, IMAGE_FENCE = 4 };  // OpenCL C's CLK_ values

void pcl_begin_group(pcl_worker *worker, uint64_t number) {
  uint64_t origin[3], extents[3];
  pcl_locate_group(worker->checking->launch->block, number, origin, extents);
  worker->group =
      (pcl_group_state){.number = (uint32_t)number, .size = (uint32_t)(extents[0] * extents[1] * extents[2])};
  memset(worker->items, 0, worker->group.size * sizeof *worker->items);
}

// What such a group goes on to do would only add noise.
static void report_divergence(pcl_worker *worker, pcl_fault fault) {
  if (!worker->group.has_diverged) pcl_note_fault(worker->checking, &fault);
  worker->group.has_diverged = true;
}

static void report_absence(pcl_worker *worker) {
  const pcl_group_state *group = &worker->group;
  uint32_t absent = 0;
  while (absent + 1 < group->size && worker->items[absent].barrier_turn > group->barrier_turn) absent++;
  report_divergence(worker,
                    (pcl_fault){PCL_FAULT_MISSED_BARRIER, group->first_arrival, NULL, pcl_who(group->number, absent)});
}

static void open_barrier(pcl_worker *worker, int64_t flags) {
  pcl_group_state *group = &worker->group;
  group->arrivals = 0;
  group->barrier_turn++;
  group->met_at = ++group->clock;
  if (flags & LOCAL_FENCE) group->ordered_at[PCL_LOCAL_MEMORY] = group->clock;
  if (flags & (GLOBAL_FENCE | IMAGE_FENCE)) group->ordered_at[PCL_GLOBAL_MEMORY] = group->clock;
  for (uint32_t i = 0; i < group->size; i++) group->acquired |= worker->items[i].acquired;
  if (!group->is_waiting_for_copies) return;
  group->copied_at = group->clock;
  group->is_waiting_for_copies = false;
  group->unawaited_copy.site = NULL;
}

static void arrive(pcl_worker *worker, pcl_item_state *item, const pcl_deed *deed) {
  pcl_group_state *group = &worker->group;
  const pcl_deed *first = &group->first_arrival;
  if (!group->arrivals) group->first_arrival = *deed;
  if (item->barrier_turn > group->barrier_turn) report_absence(worker);
  if (deed->site != first->site)
    report_divergence(worker, (pcl_fault){PCL_FAULT_OTHER_BARRIER, *deed, first->site, first->who});
  if (group->unawaited_copy.site && item->copies != worker->items[pcl_item_of(first->who)].copies) {
    const pcl_deed copy = {.site = group->unawaited_copy.site, .who = deed->who};
    report_divergence(worker, (pcl_fault){PCL_FAULT_OTHER_COPIES, copy, NULL, first->who});
  }
  item->barrier_turn++;
  if (++group->arrivals == group->size) open_barrier(worker, deed->offset);
}

static void start_copy(pcl_worker *worker, pcl_item_state *item, const pcl_deed *deed) {
  const uint64_t details[] = {item->copies, (uintptr_t)deed->site, (uint64_t)deed->offset,
                              deed->size,   deed->address,         deed->value};
  const pcl_digest digest = pcl_digest_add((pcl_digest){0}, PCL_BYTES_OF(details));
  memcpy(&item->copies, &digest, sizeof item->copies);
  item->is_copying = true;
  worker->group.unawaited_copy = *deed;
}

void pcl_note_meeting(pcl_worker *worker, const pcl_deed *deed) {
  pcl_group_state *group = &worker->group;
  pcl_item_state *item = &worker->items[pcl_item_of(deed->who)];
  switch (deed->site->event) {
    case PCL_CHECK_BARRIER: arrive(worker, item, deed); break;
    case PCL_CHECK_SUB_GROUP_BARRIER:
      // Its lanes run in step, so all are here before any goes on.
      item->sub_group_met_at = ++group->clock;
      group->acquired |= item->acquired;
      break;
    case PCL_CHECK_FENCE: item->fenced_at = ++group->clock; break;
    case PCL_CHECK_COPY: start_copy(worker, item, deed); break;
    case PCL_CHECK_COPIED: item->is_copying = false; break;
    default: group->is_waiting_for_copies = true; break;
  }
}

void pcl_end_group(pcl_worker *worker) {
  const pcl_group_state *group = &worker->group;
  if (group->arrivals) report_absence(worker);
  if (group->unawaited_copy.site) {
    const pcl_deed copy = {.site = group->unawaited_copy.site, .who = pcl_who(group->number, 0)};
    report_divergence(worker, (pcl_fault){PCL_FAULT_NO_WAIT, copy, NULL, 0});
  }
}
