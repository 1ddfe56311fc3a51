#include "src/devices/cpu/estimate.h"

enum { MAX_SLOWDOWN = 4 };  // of the estimate in one launch, so that being preempted does not upset it

uint64_t pcl_note_timed_launch(pcl_estimate *estimate, uint64_t busy_ns, uint64_t items) {
  const uint64_t previous = atomic_load_explicit(&estimate->picoseconds_per_item, memory_order_relaxed);
  const uint64_t measured = pcl_divide_up(busy_ns * 1000, items);
  const uint64_t largest = atomic_load_explicit(&estimate->largest_launch, memory_order_relaxed);
  atomic_store_explicit(&estimate->picoseconds_per_item,
                        previous ? pcl_min(measured, MAX_SLOWDOWN * previous) : measured, memory_order_relaxed);
  atomic_store_explicit(&estimate->largest_launch, pcl_max(largest, items), memory_order_relaxed);
  const unsigned untimed = atomic_load_explicit(&estimate->untimed_launches, memory_order_relaxed);
  atomic_store_explicit(&estimate->untimed_launches, 0, memory_order_relaxed);
  return untimed * pcl_min(busy_ns, PCL_BRIEF_NS);
}
