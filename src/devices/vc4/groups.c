#include "src/devices/vc4/groups.h"

#include <string.h>

#include "src/base/vc4/instruction.h"
#include "src/base/vc4/launch.h"
#include "src/devices/common/groups.h"

enum {
  LANES = 16,
  REAL_GROUPS_PER_QPU = 4,
  MAX_ITEMS_WITHOUT_LOOPS = 4096,  // with loops, a group must stay small enough for the firmware's limit
  GROUP_COST_IN_ITEMS = LANES,
  CUTS_TRIED = PCL_VC4_QPUS,

  // A run aims at a fortieth of the limit. Starting one costs about 0.1 ms.
  RUN_NS = 20 * 1000 * 1000,
  MAX_GROWTH = 16,
  // Groups that loop may take any time longer than those before them, as in the middle of a Mandelbrot set.
  MAX_LOOPING_ITEMS_PER_QPU = 4096,
  WORST_STEP_NS = 20,  // for a work-item, with all QPUs busy
};

void pcl_vc4_choose_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header) {
  (void)device;
  if (!kernel->observes_group) {
    memcpy(header->local_size, header->global_size, sizeof header->local_size);
  } else if (!header->local_size[0]) {
    const uint64_t budget = pcl_item_count(header) / (PCL_VC4_QPUS * REAL_GROUPS_PER_QPU);
    pcl_choose_dividing_groups(header->global_size, budget, header->local_size);
  }
}

// The extent of one of `count` nearly equal pieces of whole units.
static uint32_t piece(uint32_t extent, uint32_t count, uint32_t unit) {
  return (uint32_t)pcl_min(pcl_round_up(pcl_divide_up(extent, count), unit), extent);
}

// The fewest pieces that keep each within `budget`, or to one unit.
static uint32_t fewest_pieces(uint32_t extent, uint32_t budget, uint32_t unit) {
  return (uint32_t)pcl_divide_up(extent, pcl_whole_units(extent, budget, unit));
}

// Tries a few numbers of pieces along the lanes and across them, for the least work on the busiest QPU.
void pcl_vc4_regroup(pcl_launch_header *header, const pcl_code *code) {
  const uint32_t along = code->tile.order[0], across = code->tile.order[1], deep = code->tile.order[2];
  const uint32_t width = (uint32_t)header->global_size[along], height = (uint32_t)header->global_size[across];
  const uint32_t columns = (uint32_t)pcl_round_up(code->tile.extents[along], PCL_WHOLE_EXTENT);
  const uint32_t rows = (uint32_t)pcl_min(code->tile.extents[across], height);
  const uint32_t budget = code->most_steps ? MAX_ITEMS_WITHOUT_LOOPS : PCL_VC4_MAX_WORK_GROUP_SIZE;
  uint64_t *local = header->local_size, least_work = UINT64_MAX;
  local[deep] = pcl_min(code->tile.extents[deep], header->global_size[deep]);
  const uint64_t layers = pcl_divide_up(header->global_size[deep], local[deep]);
  for (uint32_t i = 0; i < CUTS_TRIED; i++) {
    const uint32_t x = piece(width, fewest_pieces(width, budget / rows, columns) + i, columns);
    for (uint32_t j = 0; j < pcl_min(CUTS_TRIED, height); j++) {
      const uint32_t y = piece(height, fewest_pieces(height, budget / x, rows) + j, rows);
      const uint64_t groups = pcl_divide_up(width, x) * pcl_divide_up(height, y) * layers;
      const uint64_t work = pcl_divide_up(groups, PCL_VC4_QPUS) * (pcl_round_up(x, LANES) * y + GROUP_COST_IN_ITEMS);
      if (work >= least_work) continue;
      least_work = work;
      local[along] = x;
      local[across] = y;
    }
  }
  for (int d = 0; d < 3; d++) header->group_count[d] = pcl_divide_up(header->global_size[d], local[d]);
}

static uint64_t for_all_qpus(uint64_t groups) { return pcl_max(groups - groups % PCL_VC4_QPUS, PCL_VC4_QPUS); }

static uint64_t group_items(const pcl_launch_header *header) {
  return pcl_max(header->local_size[0] * header->local_size[1] * header->local_size[2], LANES);
}

uint64_t pcl_vc4_first_run(const pcl_launch_header *header, const pcl_code *code) {
  if (!code->most_steps) return PCL_VC4_QPUS;
  return for_all_qpus(RUN_NS / (group_items(header) * code->most_steps * WORST_STEP_NS));
}

uint64_t pcl_vc4_next_run(const pcl_launch_header *header, const pcl_code *code, uint64_t groups, uint64_t ns) {
  const uint64_t wanted = pcl_min(groups * RUN_NS / pcl_max(ns, 1), groups * MAX_GROWTH);
  const uint64_t most_with_loops = MAX_LOOPING_ITEMS_PER_QPU / group_items(header) * PCL_VC4_QPUS;
  return for_all_qpus(code->most_steps ? wanted : pcl_min(wanted, most_with_loops));
}
