// The work-items that one pass through widened code serves.
#ifndef PCL_COMPILER_VECTORIZE_TILE_H_
#define PCL_COMPILER_VECTORIZE_TILE_H_

#include <stdbool.h>

enum { PCL_MAX_WIDTH = 64, PCL_MAX_ROW_LANES = 1024, PCL_MAX_REGISTERS = 64 };

// The gathers that test whether their lanes lie close together.
typedef enum pcl_windows { PCL_NO_WINDOWS, PCL_COMPUTED_WINDOWS, PCL_ALL_WINDOWS } pcl_windows;

// A tile is `rows` rows of `columns` registers of `width` lanes. Lanes follow one dimension of the range, and rows
// the next. Where groups are narrower than a register, a row instead folds into several lines of `fold` lanes.
typedef struct pcl_tile {
  int width, columns, rows;
  int fold;           // 0 if rows do not fold
  int dimensions[3];  // of lanes, of rows, and the remaining one
  bool spans_group;   // along the lanes, so that the first lane's local id is always 0
  bool speculates;    // the code may give up, before it has had any effect, when a guess proves wrong
  pcl_windows windows;
  bool stands_for_group;  // for analysis only: the lanes are any of a group's work-items
} pcl_tile;

static inline int pcl_row_lanes(const pcl_tile *tile) { return tile->width * tile->columns; }

static inline int pcl_tile_lanes(const pcl_tile *tile) { return pcl_row_lanes(tile) * tile->rows; }

// The extent along dimensions[axis].
static inline int pcl_tile_extent(const pcl_tile *tile, int axis) {
  if (axis == 0) return tile->fold ? tile->fold : pcl_row_lanes(tile);
  return axis == 1 ? pcl_tile_lanes(tile) / pcl_tile_extent(tile, 0) : 1;
}

// How far a lane of a row is from the row's first, along dimensions[axis].
static inline int pcl_lane_distance(const pcl_tile *tile, int lane, int axis) {
  const int line = pcl_tile_extent(tile, 0);
  if (axis == 0) return lane % line;
  return axis == 1 ? lane / line : 0;
}

#endif  // PCL_COMPILER_VECTORIZE_TILE_H_
