#include "src/devices/cpu/local_size.h"

#include <string.h>

#include "src/base/arithmetic.h"

enum {
  WIDEST_TILE = 128,
  TILE_ROWS = 4,
  SQUARE_SIDE = 64,
  MAX_VIRTUAL_LINE = 4096,
  MAX_VIRTUAL_ITEMS = TILE_ROWS * MAX_VIRTUAL_LINE,
  VIRTUAL_GROUPS_PER_THREAD = 32,
  BRIEF_GROUPS = 8,  // enough to notice that a launch is not brief after all

  MAX_REAL_ITEMS = 256,
  MAX_REAL_WIDTH_OF_SEVERAL_ROWS = 64,
  REGISTER_LANES = 16,
  REAL_GROUPS_PER_THREAD = 4,
};

// The largest multiple of `unit` within `budget`, but at least one unit; or all of `extent` if that is no more.
static uint64_t whole_units(uint64_t extent, uint64_t budget, uint64_t unit) {
  if (extent <= budget) return extent;
  return pcl_min(extent, pcl_max(budget - budget % unit, unit));
}

void pcl_cpu_regroup(pcl_launch *launch, const pcl_cpu_variant *variant, pcl_way_of_running way) {
  pcl_launch_header *header = launch->block;
  if (way == PCL_UNTIMED && pcl_item_count(header) <= MAX_VIRTUAL_LINE) {
    for (int d = 0; d < 3; d++) {
      header->local_size[d] = header->global_size[d];
      header->group_count[d] = 1;
    }
    return;
  }
  const uint64_t groups =
      way == PCL_SHARED ? (uint64_t)launch->device->compute_units * VIRTUAL_GROUPS_PER_THREAD : BRIEF_GROUPS;
  uint64_t budget = pcl_min(pcl_item_count(header) / groups, MAX_VIRTUAL_ITEMS);
  pcl_tile_shape tile = variant->tile;
  const uint32_t across = tile.order[1];
  // The launch may change to other code on the way, which needs whole extents and is faster on larger ones.
  if (!variant->is_tuned || budget >= PCL_WHOLE_EXTENT)
    tile.extents[tile.order[0]] = (uint32_t)pcl_max(tile.extents[tile.order[0]], PCL_WHOLE_EXTENT);
  if (!variant->is_tuned && budget >= WIDEST_TILE * TILE_ROWS) {
    tile.extents[tile.order[0]] = WIDEST_TILE;
    tile.extents[across] = TILE_ROWS;
  }
  uint64_t longest_line = MAX_VIRTUAL_LINE;
  if (tile.wants_squares && budget >= SQUARE_SIDE * SQUARE_SIDE && header->global_size[across] >= SQUARE_SIDE) {
    longest_line = SQUARE_SIDE;
    tile.extents[across] = SQUARE_SIDE;
  }
  const uint64_t rows = pcl_min(header->global_size[across], tile.extents[across]);
  for (int axis = 0; axis < 3; axis++) {
    const uint32_t d = tile.order[axis];
    const uint64_t extent = header->global_size[d];
    header->local_size[d] = whole_units(extent, axis ? budget : pcl_min(budget / rows, longest_line), tile.extents[d]);
    header->group_count[d] = header->local_size[d] == extent ? 1 : pcl_divide_up(extent, header->local_size[d]);
    // A group grows along the next axis only once it spans this one, so that it stays one stretch of memory.
    budget = header->group_count[d] == 1 ? budget / extent : 0;
  }
}

// The largest multiple of `unit` up to `limit` that divides `extent`, or `unit` if none is larger.
static uint64_t largest_divisor(uint64_t extent, uint64_t limit, uint64_t unit) {
  uint64_t divisor = pcl_min(extent, limit) / unit * unit;
  while (divisor > unit && extent % divisor != 0) divisor -= unit;
  return pcl_max(divisor, unit);
}

static void choose_real_groups(const uint64_t global[3], uint64_t budget, uint64_t local[3]) {
  budget = pcl_min(pcl_max(budget, REGISTER_LANES), MAX_REAL_ITEMS);
  const uint64_t width = global[1] % TILE_ROWS == 0 ? pcl_min(budget, MAX_REAL_WIDTH_OF_SEVERAL_ROWS) : budget;
  local[0] = global[0] % REGISTER_LANES == 0 ? largest_divisor(global[0], width, REGISTER_LANES)
                                             : largest_divisor(global[0], budget, 1);
  local[1] = largest_divisor(global[1], budget / local[0], 1);
  local[2] = largest_divisor(global[2], budget / (local[0] * local[1]), 1);
}

void pcl_cpu_choose_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header) {
  if (!kernel->observes_group) {
    memcpy(header->local_size, header->global_size, sizeof header->local_size);
  } else if (!header->local_size[0]) {
    const uint64_t groups = (uint64_t)device->compute_units * REAL_GROUPS_PER_THREAD;
    choose_real_groups(header->global_size, pcl_item_count(header) / groups, header->local_size);
  }
}
