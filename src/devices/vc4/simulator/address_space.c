#include "src/devices/vc4/simulator/address_space.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/devices/vc4/simulator/caches.h"

// How many regions start at or before the address.
static size_t count_up_to(const pcl_vc4_address_space *space, uint32_t physical) {
  size_t low = 0, high = space->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (space->regions[middle].start <= physical) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const pcl_vc4_region *pcl_vc4_find_region(const pcl_vc4_address_space *space, uint32_t address, uint32_t size) {
  const size_t count = count_up_to(space, pcl_vc4_physical(address));
  if (!count) return NULL;
  const pcl_vc4_region *region = &space->regions[count - 1];
  return pcl_fits(pcl_vc4_physical(address) - region->start, size, region->size) ? region : NULL;
}

static bool make_room(pcl_vc4_address_space *space) {
  if (space->count < space->capacity) return true;
  const size_t capacity = 2 * space->capacity + 8;
  pcl_vc4_region *regions = pcl_reallocate(space->regions, capacity * sizeof *regions);
  if (!regions) return false;
  space->regions = regions;
  space->capacity = capacity;
  return true;
}

static size_t line_count(size_t size) { return pcl_divide_up(size, PCL_VC4_LINE_BYTES); }

bool pcl_vc4_is_vacant(const pcl_vc4_address_space *space, uint32_t address, size_t size) {
  const uint32_t start = pcl_vc4_physical(address);
  const size_t index = count_up_to(space, start);
  const uint32_t limit = index < space->count ? space->regions[index].start : pcl_vc4_physical(UINT32_MAX) + 1;
  return pcl_fits(start, size, limit) && !pcl_vc4_find_region(space, start, 1);
}

bool pcl_vc4_add_region(pcl_vc4_address_space *space, uint32_t address, void *data, size_t size, bool is_writable) {
  const uint32_t start = pcl_vc4_physical(address);
  if (!size || start % PCL_VC4_LINE_BYTES || !pcl_vc4_is_vacant(space, start, size) || !make_room(space)) return false;

  const size_t index = count_up_to(space, start);
  pcl_vc4_region region = {start, (uint32_t)size, data, NULL};
  if (is_writable && !(region.lines = pcl_allocate(line_count(size), sizeof *region.lines))) return false;
  memmove(&space->regions[index + 1], &space->regions[index], (space->count++ - index) * sizeof region);
  space->regions[index] = region;
  return true;
}

bool pcl_vc4_remove_region(pcl_vc4_address_space *space, uint32_t address) {
  const size_t next = count_up_to(space, pcl_vc4_physical(address));
  if (!next || space->regions[next - 1].start != pcl_vc4_physical(address)) return false;
  pcl_free(space->regions[next - 1].lines);
  memmove(&space->regions[next - 1], &space->regions[next], (space->count-- - next) * sizeof *space->regions);
  return true;
}

void pcl_vc4_remove_regions(pcl_vc4_address_space *space) {
  for (size_t i = 0; i < space->count; i++) pcl_free(space->regions[i].lines);
  pcl_free(space->regions);
  *space = (pcl_vc4_address_space){0};
}

void pcl_vc4_forget_history(pcl_vc4_address_space *space) {
  if (++space->launch) return;
  // The numbers come round again.
  for (const pcl_vc4_region *region = space->regions; region != space->regions + space->count; region++) {
    if (region->lines) memset(region->lines, 0, line_count(region->size) * sizeof *region->lines);
  }
}

static pcl_vc4_line_history *history_of(const pcl_vc4_address_space *space, const pcl_vc4_region *region,
                                        uint32_t address) {
  pcl_vc4_line_history *line = &region->lines[(pcl_vc4_physical(address) - region->start) / PCL_VC4_LINE_BYTES];
  if (line->launch != space->launch) *line = (pcl_vc4_line_history){.launch = space->launch};
  return line;
}

static uint16_t word_bit(uint32_t address) { return 1 << address % PCL_VC4_LINE_BYTES / sizeof(uint32_t); }

void pcl_vc4_record_store(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                          uint32_t store) {
  pcl_vc4_line_history *line = history_of(space, region, address);
  if (line->last_store != store) line->last_stored = 0;
  line->last_store = store;
  line->last_stored |= word_bit(address);
  if (line->is_fetched) line->stale |= word_bit(address);
}

bool pcl_vc4_record_fetch(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                          uint32_t stores_seen) {
  if (!region->lines) return false;
  pcl_vc4_line_history *line = history_of(space, region, address);
  line->is_fetched = true;
  // With other timing, this fetch could have come first.
  if (line->last_store > stores_seen) line->stale |= line->last_stored;
  return line->stale & word_bit(address);
}

bool pcl_vc4_is_being_stored(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                             uint32_t stores_seen) {
  if (!region->lines) return false;
  const pcl_vc4_line_history *line = history_of(space, region, address);
  return line->last_store > stores_seen && line->last_stored & word_bit(address);
}
