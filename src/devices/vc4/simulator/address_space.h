// The memory that QPUs can reach, and which of its words a cache may hold from before a store. Stores pass the caches
// by, and no QPU can empty them.
#ifndef PCL_DEVICES_VC4_SIMULATOR_ADDRESS_SPACE_H_
#define PCL_DEVICES_VC4_SIMULATOR_ADDRESS_SPACE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/vc4/program.h"

// What a launch has done to a line. Stores are numbered from 1, and the masks have a bit for each word.
typedef struct pcl_vc4_line_history {
  uint32_t launch;  // the rest is void unless this is the current one
  uint32_t last_store;
  uint16_t last_stored, stale;
  bool is_fetched;
} pcl_vc4_line_history;

typedef struct pcl_vc4_region {
  uint32_t start, size;
  uint8_t *data;
  pcl_vc4_line_history *lines;  // NULL if it is read-only
} pcl_vc4_region;

// All zeros is empty.
typedef struct pcl_vc4_address_space {
  pcl_vc4_region *regions;  // in order
  size_t count, capacity;
  uint32_t launch;
} pcl_vc4_address_space;

bool pcl_vc4_is_vacant(const pcl_vc4_address_space *space, uint32_t address, size_t size);
bool pcl_vc4_add_region(pcl_vc4_address_space *space, uint32_t address, void *data, size_t size, bool is_writable);
bool pcl_vc4_remove_region(pcl_vc4_address_space *space, uint32_t address);
void pcl_vc4_remove_regions(pcl_vc4_address_space *space);

// For a new launch.
void pcl_vc4_forget_history(pcl_vc4_address_space *space);

// The one that holds all these bytes, or NULL.
const pcl_vc4_region *pcl_vc4_find_region(const pcl_vc4_address_space *space, uint32_t address, uint32_t size);

static inline uint8_t *pcl_vc4_bytes_at(const pcl_vc4_region *region, uint32_t address) {
  return region->data + (pcl_vc4_physical(address) - region->start);
}

// These take an address in the region. `stores_seen` is the number of the last store that is known to have finished.
void pcl_vc4_record_store(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                          uint32_t store);
// Records that a cache fetches the line, and returns whether the word may be stale.
bool pcl_vc4_record_fetch(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                          uint32_t stores_seen);
bool pcl_vc4_is_being_stored(const pcl_vc4_address_space *space, const pcl_vc4_region *region, uint32_t address,
                             uint32_t stores_seen);

#endif  // PCL_DEVICES_VC4_SIMULATOR_ADDRESS_SPACE_H_
