// A form is a way of running a kernel, and its tiling what that comes to on groups of a given size.
#ifndef PCL_COMPILER_VECTORIZE_TILINGS_H_
#define PCL_COMPILER_VECTORIZE_TILINGS_H_

#include "src/compiler/vectorize/group_loops.h"

enum { PCL_MAX_COLUMNS = 8 };

typedef struct pcl_form {
  int width;            // lanes in a register; 1 for scalar code
  int registers, rows;  // the most that a wide tile has; no registers for narrow tiles alone
  int dimensions[3];
  // How it departs from the first choice, which each region between barriers makes for itself.
  int doublings;
  bool swaps_rows;

  pcl_windows windows;
  bool speculates;
  bool is_serial;  // one lane, in which LLVM vectorises what it can of a single work-item
  bool tallies;
  bool is_whole_group;  // one tile is the group, so barriers cost nothing
  bool streams;
  bool is_nearly_best;  // see pcl_tile_shape
  bool wants_squares;   // lanes lie far apart in memory, so groups should not be long lines
} pcl_form;

// Fits a form to the size of the groups.
pcl_tiling pcl_tiling_for(const pcl_unit *unit, const pcl_form *form);

// The extent that no group exceeds; 0 if unknown.
int pcl_extent_limit(const pcl_unit *unit, int dimension);

// Of 32 bits each, in a narrow tile.
int pcl_register_lanes(const pcl_unit *unit);

static inline int pcl_power_at_most(int limit) { return limit < 2 ? 1 : 1 << (31 - __builtin_clz((unsigned)limit)); }

static inline int pcl_least(int a, int b) { return a < b ? a : b; }

#endif  // PCL_COMPILER_VECTORIZE_TILINGS_H_
