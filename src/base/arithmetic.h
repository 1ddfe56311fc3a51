// Small sums that every layer needs.
#ifndef PCL_BASE_ARITHMETIC_H_
#define PCL_BASE_ARITHMETIC_H_

#include <stdbool.h>
#include <stdint.h>

#define PCL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t pcl_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t pcl_max(uint64_t a, uint64_t b) { return a > b ? a : b; }
static inline uint64_t pcl_divide_up(uint64_t a, uint64_t b) { return a / b + (a % b != 0); }
static inline uint64_t pcl_round_up(uint64_t a, uint64_t multiple) { return pcl_divide_up(a, multiple) * multiple; }
static inline bool pcl_has_one_bit_at_most(uint64_t bits) { return (bits & (bits - 1)) == 0; }

// Whether [offset, offset + size) lies in [0, limit), without forming a sum that can wrap.
static inline bool pcl_fits(uint64_t offset, uint64_t size, uint64_t limit) {
  return offset <= limit && size <= limit - offset;
}

// Returns a * b + c, or UINT64_MAX if that overflows, which then fails any check against a limit.
static inline uint64_t pcl_saturating_mad(uint64_t a, uint64_t b, uint64_t c) {
  uint64_t result;
  return __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result) ? UINT64_MAX : result;
}

#endif  // PCL_BASE_ARITHMETIC_H_
