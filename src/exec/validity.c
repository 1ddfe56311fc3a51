#include "src/exec/validity.h"

#include <string.h>

#include "src/base/memory.h"

enum { FIRST_CAPACITY = 4 };

bool pcl_validity_create(size_t size, unsigned homes, pcl_validity *out) {
  pcl_stretch *stretches = pcl_allocate(FIRST_CAPACITY, sizeof *stretches);
  if (!stretches) return false;
  stretches[0] = (pcl_stretch){size, homes};
  *out = (pcl_validity){stretches, 1, FIRST_CAPACITY};
  return true;
}

static size_t index_of(const pcl_validity *validity, size_t offset) {
  size_t low = 0, high = validity->count - 1;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (validity->stretches[middle].end > offset)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

pcl_stretch pcl_validity_at(const pcl_validity *validity, size_t offset) {
  return validity->stretches[index_of(validity, offset)];
}

unsigned pcl_validity_common(const pcl_validity *validity, size_t start, size_t end) {
  unsigned common = ~0U;
  for (const pcl_stretch *stretch = &validity->stretches[index_of(validity, start)];; stretch++) {
    if (stretch->homes) common &= stretch->homes;
    if (stretch->end >= end) return common;
  }
}

static bool make_room_to_split(pcl_validity *validity) {
  if (validity->count + 2 <= validity->capacity) return true;
  pcl_stretch *grown = pcl_reallocate(validity->stretches, 2 * validity->capacity * sizeof *grown);
  if (!grown) return false;
  validity->stretches = grown;
  validity->capacity *= 2;
  return true;
}

bool pcl_validity_assign(pcl_validity *validity, size_t start, size_t end, unsigned homes) {
  if (!make_room_to_split(validity)) return false;
  pcl_stretch *all = validity->stretches;
  // The stretches from `first` to `last` are replaced. They include the bytes on either side, which may be merged.
  const size_t first = index_of(validity, start ? start - 1 : 0), last = index_of(validity, end);
  pcl_stretch pieces[3];
  size_t count = 0;
  if (start && all[first].homes != homes) pieces[count++] = (pcl_stretch){start, all[first].homes};
  const bool has_rest = all[last].end > end;
  if (!has_rest || all[last].homes != homes) pieces[count++] = (pcl_stretch){end, homes};
  if (has_rest) pieces[count++] = all[last];
  const size_t later = validity->count - last - 1;
  memmove(all + first + count, all + last + 1, later * sizeof *all);
  memcpy(all + first, pieces, count * sizeof *all);
  validity->count = first + count + later;
  return true;
}
