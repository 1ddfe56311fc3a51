// Who last touched each piece of memory. Pages are made as they are touched, and are as fine as their finest access.
#ifndef PCL_DEVICES_CPU_CHECKS_SHADOW_H_
#define PCL_DEVICES_CPU_CHECKS_SHADOW_H_

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PCL_SHADOW_PAGE_SIZE = 1024, PCL_OTHER_VISITS = 2 };

// All zeros is none.
typedef struct pcl_visit {
  uint32_t group, time;
  int32_t site;
  uint16_t item;
  uint8_t access;
} pcl_visit;

// Its members from `cell_bits` on are under pcl_lock_of(the page), unless it has an owner.
typedef struct pcl_shadow_page {
  uint64_t number;
  const void *owner;
  struct pcl_shadow_page *next;
  unsigned cell_bits;
  pcl_visit *writes;  // for each cell its last plain write; may be NULL
  pcl_visit *others;  // for each cell PCL_OTHER_VISITS reads or atomic operations since, the latest first; may be NULL
} pcl_shadow_page;

typedef struct pcl_shadow {
  _Atomic(pcl_shadow_page *) *buckets;
  size_t mask;
} pcl_shadow;

// `size` is about how much memory will be touched. False without memory, as for the rest.
bool pcl_shadow_create(uint64_t size, pcl_shadow *out);
// Accepts zeros.
void pcl_shadow_destroy(const pcl_shadow *shadow);

// `owner` stands for the one thread that has the memory, or is NULL.
pcl_shadow_page *pcl_shadow_page_at(const pcl_shadow *shadow, uint64_t address, const void *owner);

// Makes `size` bytes at `offset` whole cells, and makes the arrays asked for.
bool pcl_prepare_cells(pcl_shadow_page *page, size_t offset, size_t size, bool needs_writes, bool needs_others);

#endif  // PCL_DEVICES_CPU_CHECKS_SHADOW_H_
