#include "src/devices/cpu/checks/shadow.h"

#include "src/base/memory.h"

enum { LARGEST_CELL_BITS = 4, FEWEST_BUCKETS = 1 << 10, MOST_BUCKETS = 1 << 22 };

bool pcl_shadow_create(uint64_t size, pcl_shadow *out) {
  size_t count = FEWEST_BUCKETS;
  while (count < MOST_BUCKETS && count < size / PCL_SHADOW_PAGE_SIZE) count *= 2;
  *out = (pcl_shadow){pcl_allocate(count, sizeof *out->buckets), count - 1};
  return out->buckets;
}

void pcl_shadow_destroy(const pcl_shadow *shadow) {
  for (size_t i = 0; shadow->buckets && i <= shadow->mask; i++) {
    for (pcl_shadow_page *page = atomic_load_explicit(&shadow->buckets[i], memory_order_relaxed), *next; page;
         page = next) {
      next = page->next;
      pcl_free(page->writes);
      pcl_free(page->others);
      pcl_free(page);
    }
  }
  pcl_free((void *)shadow->buckets);
}

pcl_shadow_page *pcl_shadow_page_at(const pcl_shadow *shadow, uint64_t address, const void *owner) {
  const uint64_t number = address / PCL_SHADOW_PAGE_SIZE;
  _Atomic(pcl_shadow_page *) *bucket = &shadow->buckets[number & shadow->mask];
  pcl_shadow_page *first = atomic_load_explicit(bucket, memory_order_acquire);
  for (;;) {
    for (pcl_shadow_page *page = first; page; page = page->next)
      if (page->number == number && page->owner == owner) return page;
    pcl_shadow_page *made = pcl_allocate(1, sizeof *made);
    if (!made) return NULL;
    *made = (pcl_shadow_page){number, owner, first, .cell_bits = LARGEST_CELL_BITS};
    if (atomic_compare_exchange_strong_explicit(bucket, &first, made, memory_order_acq_rel, memory_order_acquire))
      return made;
    pcl_free(made);
  }
}

// `visits` has `width` for each cell of the page as it is, or is NULL.
static pcl_visit *divide_cells(const pcl_shadow_page *page, const pcl_visit *visits, size_t width, unsigned bits) {
  const size_t count = (size_t)PCL_SHADOW_PAGE_SIZE >> bits;
  pcl_visit *finer = pcl_allocate(count * width, sizeof *finer);
  for (size_t i = 0; finer && visits && i < count * width; i++)
    finer[i] = visits[(i / width >> (page->cell_bits - bits)) * width + i % width];
  return finer;
}

bool pcl_prepare_cells(pcl_shadow_page *page, size_t offset, size_t size, bool needs_writes, bool needs_others) {
  const unsigned bits = (unsigned)__builtin_ctzll(offset | size | (size_t)1 << page->cell_bits);
  const bool is_finer = bits < page->cell_bits;
  const bool makes_writes = page->writes ? is_finer : needs_writes,
             makes_others = page->others ? is_finer : needs_others;
  pcl_visit *writes = makes_writes ? divide_cells(page, page->writes, 1, bits) : page->writes;
  pcl_visit *others = makes_others ? divide_cells(page, page->others, PCL_OTHER_VISITS, bits) : page->others;
  const bool is_made = (writes || !makes_writes) && (others || !makes_others);
  if (makes_writes) pcl_free(is_made ? page->writes : writes);
  if (makes_others) pcl_free(is_made ? page->others : others);
  if (!is_made) return false;
  page->cell_bits = bits;
  page->writes = writes;
  page->others = others;
  return true;
}
