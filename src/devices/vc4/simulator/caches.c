#include "src/devices/vc4/simulator/caches.h"

#include "src/base/arithmetic.h"
#include "src/base/vc4/program.h"
#include "src/devices/vc4/simulator/timing.h"

enum { WAYS = 4 };  // but a TMU's cache is direct-mapped

// Moves the line to the front of its set. If it is absent, it replaces the one that was used longest ago.
static pcl_vc4_cached_line *look_up(pcl_vc4_cached_line *lines, unsigned count, unsigned ways, uint32_t tag,
                                    bool *is_present) {
  pcl_vc4_cached_line *set = lines + (tag * ways & (count - 1));
  unsigned way = 0;
  while (way < ways - 1 && set[way].tag != tag) way++;
  *is_present = set[way].tag == tag;
  const pcl_vc4_cached_line line = {tag, set[way].arrives_at};
  for (; way; way--) set[way] = set[way - 1];
  *set = line;
  return set;
}

uint64_t pcl_vc4_occupy_bus(pcl_vc4_caches *caches, unsigned clocks, uint64_t now) {
  return caches->bus_free_at = pcl_max(caches->bus_free_at, now) + clocks;
}

uint64_t pcl_vc4_line_arrival(pcl_vc4_caches *caches, unsigned slice, pcl_vc4_cache cache, uint32_t address,
                              uint64_t now) {
  const uint32_t tag = pcl_vc4_physical(address) / PCL_VC4_LINE_BYTES + 1;
  const bool is_tmu = cache >= PCL_VC4_TMU_CACHE;
  bool is_present;
  pcl_vc4_cached_line *line =
      look_up(caches->slices[slice][cache], PCL_VC4_SLICE_CACHE_LINES, is_tmu ? 1 : WAYS, tag, &is_present);
  if (!is_present) {
    pcl_vc4_cached_line *shared = look_up(caches->l2, PCL_VC4_L2_LINES, WAYS, tag, &is_present);
    if (!is_present) {
      const uint64_t start =
          is_tmu ? pcl_vc4_occupy_bus(caches, PCL_VC4_FETCH_LINE_CLOCKS, now) - PCL_VC4_FETCH_LINE_CLOCKS : now;
      shared->arrives_at = start + PCL_VC4_MEMORY_LATENCY;
    }
    line->arrives_at = pcl_max(now, shared->arrives_at) + PCL_VC4_L2_LATENCY;
  }
  // Code and uniforms are read while a QPU runs ahead of the others. So they do not queue for the bus, and nobody
  // waits longer for them than for a miss of their own.
  const uint64_t arrival = pcl_max(now, line->arrives_at);
  return is_tmu ? arrival : pcl_min(arrival, now + PCL_VC4_MEMORY_LATENCY + PCL_VC4_L2_LATENCY);
}
