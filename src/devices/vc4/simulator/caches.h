// How long the caches take. They hold no data: whether a read may be stale is for address_space.h to say.
#ifndef PCL_DEVICES_VC4_SIMULATOR_CACHES_H_
#define PCL_DEVICES_VC4_SIMULATOR_CACHES_H_

#include <stdint.h>

enum { PCL_VC4_LINE_BYTES = 64, PCL_VC4_SLICES = 3, PCL_VC4_QPUS_PER_SLICE = 4 };
enum { PCL_VC4_SLICE_CACHE_LINES = 64, PCL_VC4_L2_LINES = 512 };

// Each slice has one of each.
typedef enum pcl_vc4_cache {
  PCL_VC4_CODE_CACHE,
  PCL_VC4_UNIFORM_CACHE,
  PCL_VC4_TMU_CACHE,  // and the other TMU's
  PCL_VC4_SLICE_CACHES = PCL_VC4_TMU_CACHE + 2,
} pcl_vc4_cache;

typedef struct pcl_vc4_cached_line {
  uint32_t tag;  // 0 if empty
  uint64_t arrives_at;
} pcl_vc4_cached_line;

// All zeros is empty.
typedef struct pcl_vc4_caches {
  pcl_vc4_cached_line slices[PCL_VC4_SLICES][PCL_VC4_SLICE_CACHES][PCL_VC4_SLICE_CACHE_LINES];
  pcl_vc4_cached_line l2[PCL_VC4_L2_LINES];
  uint64_t bus_free_at;
} pcl_vc4_caches;

// When the cache has the address's line, if it is asked at `now`.
uint64_t pcl_vc4_line_arrival(pcl_vc4_caches *caches, unsigned slice, pcl_vc4_cache cache, uint32_t address,
                              uint64_t now);

// Takes the memory bus for so long, as soon as it is free, and returns when that is over.
uint64_t pcl_vc4_occupy_bus(pcl_vc4_caches *caches, unsigned clocks, uint64_t now);

#endif  // PCL_DEVICES_VC4_SIMULATOR_CACHES_H_
