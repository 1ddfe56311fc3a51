#include "src/devices/cpu/local_size.h"

#include "src/base/arithmetic.h"

enum {
  // Virtual groups are made of whole tiles of registers, of whatever shape the vectoriser picks.
  TILE_WIDTH = 128,
  TILE_ROWS = 4,
  MAX_VIRTUAL_WIDTH = 4096,
  MAX_VIRTUAL_ITEMS = TILE_ROWS * MAX_VIRTUAL_WIDTH,
  VIRTUAL_GROUPS_PER_THREAD = 32,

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

static void choose_virtual_groups(const uint64_t global[3], uint64_t budget, uint64_t local[3]) {
  budget = pcl_min(budget, MAX_VIRTUAL_ITEMS);
  const uint64_t rows = pcl_min(global[1], TILE_ROWS);
  local[0] = whole_units(global[0], pcl_min(rows == 1 ? budget : budget / rows, MAX_VIRTUAL_WIDTH), TILE_WIDTH);
  local[1] = local[0] == global[0] ? whole_units(global[1], budget / local[0], TILE_ROWS) : rows;
  local[2] = 1;
  if (global[2] > 1 && local[0] == global[0] && local[1] == global[1])  // planes so small that a group needs several
    local[2] = whole_units(global[2], pcl_max(budget, TILE_WIDTH) / (local[0] * local[1]), 1);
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
  if (kernel->observes_group && header->local_size[0]) return;
  const uint64_t items_per_thread = pcl_item_count(header) / device->compute_units;
  if (kernel->observes_group)
    choose_real_groups(header->global_size, items_per_thread / REAL_GROUPS_PER_THREAD, header->local_size);
  else
    choose_virtual_groups(header->global_size, items_per_thread / VIRTUAL_GROUPS_PER_THREAD, header->local_size);
}
