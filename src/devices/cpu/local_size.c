#include "src/devices/cpu/local_size.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/devices/common/groups.h"

enum {
  WIDEST_TILE = 128,
  TILE_ROWS = 4,
  SQUARE_SIDE = 64,
  MAX_VIRTUAL_LINE = 4096,
  MAX_VIRTUAL_ITEMS = TILE_ROWS * MAX_VIRTUAL_LINE,
  VIRTUAL_GROUPS_PER_THREAD = 32,
  BRIEF_GROUPS = 8,  // enough to notice that a launch is not brief after all

  REAL_GROUPS_PER_THREAD = 4,
};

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
    header->local_size[d] =
        pcl_whole_units(extent, axis ? budget : pcl_min(budget / rows, longest_line), tile.extents[d]);
    header->group_count[d] = header->local_size[d] == extent ? 1 : pcl_divide_up(extent, header->local_size[d]);
    // A group grows along the next axis only once it spans this one, so that it stays one stretch of memory.
    budget = header->group_count[d] == 1 ? budget / extent : 0;
  }
}

void pcl_cpu_choose_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header) {
  if (!kernel->observes_group) {
    memcpy(header->local_size, header->global_size, sizeof header->local_size);
  } else if (!header->local_size[0]) {
    const uint64_t groups = (uint64_t)device->compute_units * REAL_GROUPS_PER_THREAD;
    pcl_choose_dividing_groups(header->global_size, pcl_item_count(header) / groups, header->local_size);
  }
}
