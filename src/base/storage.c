#include "src/base/storage.h"

#include <stdatomic.h>
#include <stdint.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/base/memory.h"
#include "src/base/os.h"

enum {
  HUGE_PAGE = 2 << 20,
  // Large blocks all start on a huge page, so equal indices in several would share cache sets, and alias in the store
  // buffer. Each is moved along by a page and a few cache lines more than the one before.
  STAGGER_STEP = 4096 + 5 * PCL_MAX_ALIGNMENT,
  STAGGER_POSITIONS = 16,
  MAX_STAGGER = STAGGER_POSITIONS * STAGGER_STEP + 4096,
  SPARE_COUNT = 4,
  MAX_SPARE_HUGE_PAGES = 18,
};

static char *align_up(void *address, size_t alignment) {
  return (char *)address + (-(uintptr_t)address & (alignment - 1));
}

// Programs that make a temporary buffer for each step would spend longer on page faults than on their kernels, so the
// last few mappings are kept. Each is its address plus its length in huge pages, or zero.
static atomic_uintptr_t spares[SPARE_COUNT];
enum { SPARE_LENGTH_MASK = 0xFF };

static void *obtain_mapping(size_t huge_pages) {
  for (int i = 0; i < SPARE_COUNT; i++) {
    uintptr_t spare = atomic_load_explicit(&spares[i], memory_order_relaxed);
    if ((spare & SPARE_LENGTH_MASK) == huge_pages &&
        atomic_compare_exchange_strong_explicit(&spares[i], &spare, 0, memory_order_acquire, memory_order_relaxed))
      return (void *)(spare - huge_pages);
  }
  return pcl_map_pages(huge_pages * HUGE_PAGE);
}

static void retire_mapping(void *block, size_t huge_pages) {
  static atomic_uint retirements;
  if (huge_pages <= MAX_SPARE_HUGE_PAGES) {
    atomic_uintptr_t *slot = &spares[atomic_fetch_add_explicit(&retirements, 1, memory_order_relaxed) % SPARE_COUNT];
    const uintptr_t evicted = atomic_exchange_explicit(slot, (uintptr_t)block + huge_pages, memory_order_acq_rel);
    huge_pages = evicted & SPARE_LENGTH_MASK;
    block = (void *)(evicted - huge_pages);
  }
  if (block) pcl_unmap_pages(block, huge_pages * HUGE_PAGE);
}

static bool allocate_on_huge_pages(size_t size, size_t alignment, pcl_storage *out) {
  static atomic_uint allocations;
  const size_t position = atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed) % STAGGER_POSITIONS;
  const size_t stagger = pcl_round_up(position * STAGGER_STEP, alignment);
  const size_t huge_pages = 1 + pcl_divide_up(MAX_STAGGER + size, HUGE_PAGE);  // one is lost to alignment
  void *block = obtain_mapping(huge_pages);
  if (!block) return false;
  char *start = align_up(block, HUGE_PAGE);
  pcl_prefer_huge_pages(start, stagger + size);
  *out = (pcl_storage){.data = start + stagger, .size = size, .block = block, .huge_pages = huge_pages};
  return true;
}

bool pcl_storage_allocate(size_t size, size_t alignment, pcl_storage *out) {
  if (size > PTRDIFF_MAX) return false;
  alignment = pcl_max(alignment, PCL_MAX_ALIGNMENT);
  if (size >= HUGE_PAGE) return allocate_on_huge_pages(size, alignment, out);
  // Whole cache lines, so that kernels do not contend with whatever the heap puts next.
  void *block = pcl_reallocate(NULL, pcl_round_up(size, PCL_MAX_ALIGNMENT) + alignment);
  if (!block) return false;
  *out = (pcl_storage){.data = align_up(block, alignment), .size = size, .block = block};
  return true;
}

bool pcl_storage_reserve(pcl_storage *storage, size_t size) {
  if (storage->data && size <= storage->size) return true;
  pcl_storage_free(storage);
  return pcl_storage_allocate(size, PCL_MAX_ALIGNMENT, storage);
}

void pcl_storage_free(pcl_storage *storage) {
  if (storage->huge_pages)
    retire_mapping(storage->block, storage->huge_pages);
  else
    pcl_free(storage->block);
  *storage = (pcl_storage){0};
}

void pcl_storage_free_spares(void) {
  for (int i = 0; i < SPARE_COUNT; i++) {
    const uintptr_t spare = atomic_exchange_explicit(&spares[i], 0, memory_order_acquire);
    const size_t huge_pages = spare & SPARE_LENGTH_MASK;
    if (spare) pcl_unmap_pages((void *)(spare - huge_pages), huge_pages * HUGE_PAGE);
  }
}
