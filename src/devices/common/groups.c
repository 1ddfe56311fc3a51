#include "src/devices/common/groups.h"

enum { MAX_ITEMS = 256, MAX_WIDTH_OF_SEVERAL_ROWS = 64, REGISTER_LANES = 16, TILE_ROWS = 4 };

uint64_t pcl_largest_divisor(uint64_t extent, uint64_t limit, uint64_t unit) {
  uint64_t divisor = pcl_min(extent, limit) / unit * unit;
  while (divisor > unit && extent % divisor != 0) divisor -= unit;
  return pcl_max(divisor, unit);
}

void pcl_choose_dividing_groups(const uint64_t global[3], uint64_t budget, uint64_t local[3]) {
  budget = pcl_min(pcl_max(budget, REGISTER_LANES), MAX_ITEMS);
  const uint64_t width = global[1] % TILE_ROWS == 0 ? pcl_min(budget, MAX_WIDTH_OF_SEVERAL_ROWS) : budget;
  local[0] = global[0] % REGISTER_LANES == 0 ? pcl_largest_divisor(global[0], width, REGISTER_LANES)
                                             : pcl_largest_divisor(global[0], budget, 1);
  local[1] = pcl_largest_divisor(global[1], budget / local[0], 1);
  local[2] = pcl_largest_divisor(global[2], budget / (local[0] * local[1]), 1);
}
