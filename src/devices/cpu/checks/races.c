// Finds data races, and reads of local memory that nothing has written.
//
// Barriers order accesses exactly. Atomic operations do so generously: a work-item that has read one is taken to have
// seen all that any other has published, by a fence and then an atomic write.
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/sync.h"
#include "src/devices/common/groups.h"
#include "src/devices/cpu/checks/checking.h"

// An asynchronous copy belongs to no work-item, although each does a share of it.
enum { COPIER = UINT16_MAX };

typedef struct touch {
  pcl_worker *worker;
  const pcl_deed *deed;
  pcl_visit visit;
  int memory;
  uint64_t unwritten_size;
  pcl_visit rival;
} touch;

static const pcl_launch_header *header_of(const pcl_worker *worker) { return worker->checking->launch->block; }

static atomic_uint *publications_of(const pcl_worker *worker, uint32_t group) {
  atomic_uint *all = atomic_load_explicit(&worker->checking->publications, memory_order_acquire);
  return all ? all + group * (pcl_most_group_items(header_of(worker)) + 1) : NULL;
}

static bool was_published(const pcl_worker *worker, const pcl_visit *visit) {
  atomic_uint *times = publications_of(worker, visit->group);
  if (!times) return false;
  if (visit->time < atomic_load_explicit(&times[pcl_most_group_items(header_of(worker))], memory_order_relaxed))
    return true;
  return visit->item != COPIER && visit->time < atomic_load_explicit(&times[visit->item], memory_order_relaxed);
}

static bool precedes(const touch *t, const pcl_visit *earlier) {
  const pcl_group_state *group = &t->worker->group;
  const pcl_item_state *item = &t->worker->items[pcl_item_of(t->deed->who)];
  unsigned acquired = group->acquired | item->acquired;
  if (earlier->group != group->number) {
    if (t->memory == PCL_LOCAL_MEMORY) return true;
    acquired &= 1U << PCL_GLOBAL_MEMORY;
  } else if (earlier->item == COPIER) {
    return t->visit.item == COPIER || earlier->time < group->copied_at;
  } else {
    const bool shares_sub_group = earlier->item / PCL_SUB_GROUP_SIZE == t->visit.item / PCL_SUB_GROUP_SIZE;
    if (earlier->item == t->visit.item || earlier->time < group->ordered_at[t->memory]) return true;
    if (shares_sub_group && earlier->time < item->sub_group_met_at) return true;
  }
  return acquired && was_published(t->worker, earlier);
}

static bool races(const touch *t, const pcl_visit *earlier) {
  const unsigned either = earlier->access | t->visit.access, both = earlier->access & t->visit.access;
  return earlier->access && (either & PCL_ACCESS_WRITES) && !(both & PCL_ACCESS_IS_ATOMIC) && !precedes(t, earlier);
}

static bool is_plain_write(unsigned access) {
  return (access & (PCL_ACCESS_WRITES | PCL_ACCESS_IS_ATOMIC)) == PCL_ACCESS_WRITES;
}

// Work-items may all write the same value.
static bool changes_nothing(const touch *t, const pcl_visit *write, uint64_t at, size_t size) {
  if (!is_plain_write(t->visit.access) || !is_plain_write(write->access)) return false;
  const pcl_deed *deed = t->deed;
  return !deed->value ||
         memcmp((const void *)(uintptr_t)(deed->address + at), (const void *)(uintptr_t)(deed->value + at), size) == 0;
}

// Keeps what is likeliest to race later: a visit of another kind or another group, or else of another work-item.
static void add_other(const touch *t, pcl_visit *others) {
  const bool is_alike = !((others[0].access ^ t->visit.access) & (PCL_ACCESS_WRITES | PCL_ACCESS_IS_ATOMIC));
  const bool is_superseded = !others[0].access || (is_alike && precedes(t, &others[0]));
  const bool keeps_second = is_alike && others[1].access && !precedes(t, &others[1]) &&
                            (others[1].group != t->visit.group || others[1].access != others[0].access);
  if (!is_superseded && !keeps_second) others[1] = others[0];
  others[0] = t->visit;
}

// `at` is the cell's place in the access.
static void touch_cell(touch *t, const pcl_shadow_page *page, size_t cell, uint64_t at) {
  const size_t size = (size_t)1 << page->cell_bits;
  pcl_visit *write = page->writes ? &page->writes[cell] : NULL;
  pcl_visit *others = page->others ? &page->others[cell * PCL_OTHER_VISITS] : NULL;
  if (write && races(t, write) && !changes_nothing(t, write, at, size)) t->rival = *write;
  for (int i = 0; others && i < PCL_OTHER_VISITS; i++)
    if (races(t, &others[i])) t->rival = others[i];

  const bool is_unwritten =
      t->memory == PCL_LOCAL_MEMORY && write && (!write->access || write->group != t->visit.group);
  if (is_unwritten && (t->visit.access & PCL_ACCESS_READS)) t->unwritten_size += size;
  if (write && (is_plain_write(t->visit.access) || (is_unwritten && (t->visit.access & PCL_ACCESS_WRITES))))
    *write = t->visit;
  if (others && !is_plain_write(t->visit.access)) add_other(t, others);
}

static bool touch_page(touch *t, uint64_t at, size_t size) {
  const pcl_deed *deed = t->deed;
  const bool is_shared = t->memory == PCL_GLOBAL_MEMORY, writes = is_plain_write(t->visit.access);
  pcl_shadow_page *page =
      pcl_shadow_page_at(&t->worker->checking->shadow, deed->address + at, is_shared ? NULL : t->worker->arena);
  if (!page) return false;
  const size_t offset = (deed->address + at) % PCL_SHADOW_PAGE_SIZE;
  if (is_shared) pcl_acquire(pcl_lock_of(page));
  const bool is_ready = pcl_prepare_cells(page, offset, size, writes || !is_shared, !writes);
  for (size_t i = 0; is_ready && i < size; i += (size_t)1 << page->cell_bits)
    touch_cell(t, page, (offset + i) >> page->cell_bits, at + i);
  if (!is_shared) return is_ready;
  // Another thread may compare its own value before the kernel has stored this one.
  if (deed->value) memmove((void *)(uintptr_t)(deed->address + at), (const void *)(uintptr_t)(deed->value + at), size);
  pcl_unlock(pcl_lock_of(page));
  return is_ready;
}

static atomic_uint *make_publications(const pcl_worker *worker) {
  const pcl_launch_header *header = header_of(worker);
  const uint64_t count = pcl_saturating_mad(pcl_group_count(header), pcl_most_group_items(header) + 1, 0);
  atomic_uint *none = NULL, *made = pcl_allocate((size_t)pcl_min(count, SIZE_MAX), sizeof *made);
  if (!atomic_compare_exchange_strong_explicit(&worker->checking->publications, &none, made, memory_order_acq_rel,
                                               memory_order_acquire))
    pcl_free((void *)made);
  return publications_of(worker, worker->group.number);
}

// A barrier that orders global memory serves as the fence.
static bool publish(pcl_worker *worker, uint32_t item, bool is_ordered) {
  pcl_group_state *group = &worker->group;
  pcl_item_state *state = &worker->items[item];
  if (is_ordered) state->fenced_at = ++group->clock;
  const uint32_t for_group = state->fenced_at ? (uint32_t)pcl_max(group->met_at, state->sub_group_met_at)
                                              : group->ordered_at[PCL_GLOBAL_MEMORY];
  if (!state->fenced_at && !for_group) return true;
  atomic_uint *times = publications_of(worker, group->number);
  if (!times) times = make_publications(worker);
  if (!times) return false;
  atomic_uint *whole = &times[pcl_most_group_items(header_of(worker))];
  atomic_store_explicit(&times[item], state->fenced_at, memory_order_relaxed);
  if (for_group > atomic_load_explicit(whole, memory_order_relaxed))
    atomic_store_explicit(whole, for_group, memory_order_relaxed);
  return true;
}

static const pcl_check_site *some_site(pcl_checking *checking, const pcl_check_site *offered) {
  const pcl_check_site *site = atomic_load_explicit(&checking->some_site, memory_order_relaxed);
  if (site) return site;
  atomic_compare_exchange_strong_explicit(&checking->some_site, &site, offered, memory_order_relaxed,
                                          memory_order_relaxed);
  return site ? site : offered;
}

static void report(const touch *t, pcl_fault_kind kind, const pcl_check_site *origin) {
  pcl_fault fault = {kind, *t->deed, NULL, 0};
  if (kind == PCL_FAULT_RACE) {
    fault.other_site = (const pcl_check_site *)((uintptr_t)origin + (uintptr_t)(intptr_t)t->rival.site);
    fault.other_who = t->rival.item == COPIER ? UINT64_MAX : pcl_who(t->rival.group, t->rival.item);
  }
  pcl_note_fault(t->worker->checking, &fault);
}

static bool may_race(const pcl_launch *launch, const pcl_deed *deed) {
  const int argument = deed->object ? deed->object->argument : pcl_argument_at(launch, deed->address);
  if (argument != PCL_NOT_AN_ARGUMENT) return pcl_block_limits(launch->kernel, launch->block)[argument].is_watched;
  return !deed->object || deed->object->space == PCL_IN_GLOBAL || deed->object->space == PCL_IN_LOCAL;
}

void pcl_note_touch(pcl_worker *worker, const pcl_deed *deed) {
  pcl_checking *checking = worker->checking;
  const uint8_t access = deed->site->access;
  const uint32_t item = pcl_item_of(deed->who);
  const int memory = deed->object && deed->object->space == PCL_IN_LOCAL ? PCL_LOCAL_MEMORY : PCL_GLOBAL_MEMORY;
  bool has_memory = true;
  if (!worker->group.has_diverged && may_race(checking->launch, deed)) {
    const pcl_check_site *origin = some_site(checking, deed->site);
    touch t = {worker, deed, .memory = memory};
    t.visit =
        (pcl_visit){worker->group.number, worker->group.clock, (int32_t)((uintptr_t)deed->site - (uintptr_t)origin),
                    worker->items[item].is_copying ? COPIER : (uint16_t)item, access};
    for (uint64_t at = 0, size; at < deed->size && has_memory; at += size) {
      size = pcl_min(deed->size - at, PCL_SHADOW_PAGE_SIZE - (deed->address + at) % PCL_SHADOW_PAGE_SIZE);
      has_memory = touch_page(&t, at, (size_t)size);
    }
    if (t.rival.access) report(&t, PCL_FAULT_RACE, origin);
    // A copy may move padding that nothing has written.
    const bool may_have_gaps = (access & PCL_ACCESS_HAS_PADDING) && t.unwritten_size < deed->size;
    if (t.unwritten_size && !may_have_gaps && t.visit.item != COPIER) report(&t, PCL_FAULT_UNWRITTEN, origin);
  }
  if (access & PCL_ACCESS_IS_OBSERVED) worker->items[item].acquired |= (uint8_t)(1U << memory);
  if ((access & PCL_ACCESS_IS_ATOMIC) && (access & PCL_ACCESS_WRITES))
    has_memory &= publish(worker, item, access & PCL_ACCESS_IS_ORDERED);
  if (!has_memory) atomic_store_explicit(&checking->lacked_memory, true, memory_order_relaxed);
}
