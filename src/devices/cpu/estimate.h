// How long a kernel's launches are expected to take, from those that were timed.
#ifndef PCL_DEVICES_CPU_ESTIMATE_H_
#define PCL_DEVICES_CPU_ESTIMATE_H_

#include <stdatomic.h>

#include "src/base/arithmetic.h"

enum { PCL_BRIEF_NS = 8 * 1000 };  // up to here, other threads would cost about what they save

// All zeros before the first launch. It is changed under a lock, and read without.
typedef struct pcl_estimate {
  _Atomic uint64_t largest_launch, picoseconds_per_item;
  atomic_uint untimed_launches;  // since the last timed one
} pcl_estimate;

// The processor time expected of a launch with so many work-items, or UINT64_MAX if none near that size has run.
static inline uint64_t pcl_expected_ns(pcl_estimate *estimate, uint64_t items) {
  enum { MAX_EXTRAPOLATION = 2 };  // a time says little of launches more than this many times larger
  const uint64_t largest = atomic_load_explicit(&estimate->largest_launch, memory_order_relaxed);
  if (!largest || items / MAX_EXTRAPOLATION > largest) return UINT64_MAX;
  return pcl_saturating_mad(items, atomic_load_explicit(&estimate->picoseconds_per_item, memory_order_relaxed), 0) /
         1000;
}

// Whether the kernel has been timed so lately that this launch need not be.
static inline bool pcl_is_freshly_timed(pcl_estimate *estimate) {
  enum { MAX_UNTIMED_LAUNCHES = 15 };
  return atomic_load_explicit(&estimate->untimed_launches, memory_order_relaxed) < MAX_UNTIMED_LAUNCHES;
}

static inline void pcl_note_untimed_launch(pcl_estimate *estimate) {
  const unsigned before = atomic_load_explicit(&estimate->untimed_launches, memory_order_relaxed);
  atomic_store_explicit(&estimate->untimed_launches, before + 1, memory_order_relaxed);
}

// Returns the time that the untimed launches before this one are taken to have had.
uint64_t pcl_note_timed_launch(pcl_estimate *estimate, uint64_t busy_ns, uint64_t items);

#endif  // PCL_DEVICES_CPU_ESTIMATE_H_
