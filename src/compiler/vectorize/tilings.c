#include "src/compiler/vectorize/tilings.h"

#include <string.h>

#include "src/compiler/passes/primitives.h"

int pcl_extent_limit(const pcl_unit *unit, int dimension) {
  if (unit->is_flat) return dimension ? 1 : (int)pcl_max_group_items(unit);
  uint64_t size = 0;
  const size_t at = sizeof size * (size_t)dimension;
  if (!pcl_get_known(unit, offsetof(pcl_launch_header, local_size) + at, sizeof size, &size)) {
    pcl_get_known(unit, offsetof(pcl_launch_header, global_size) + at, sizeof size, &size);
  }
  return size <= INT32_MAX ? (int)size : 0;
}

int pcl_register_lanes(const pcl_unit *unit) { return unit->has_sub_groups ? PCL_SUB_GROUP_SIZE : unit->target->lanes; }

static bool can_fold(const pcl_unit *unit, const pcl_tile *tile) {
  const int line = pcl_known_group_size(unit, tile->dimensions[0]);
  return line == pcl_power_at_most(line) && pcl_extent_limit(unit, tile->dimensions[1]) > 1;
}

static pcl_tile narrow_tile(const pcl_unit *unit, const pcl_form *form) {
  pcl_tile tile = {.width = pcl_least(form->width, pcl_register_lanes(unit)), .columns = 1, .rows = 1};
  memcpy(tile.dimensions, form->dimensions, sizeof tile.dimensions);
  const int line = pcl_extent_limit(unit, tile.dimensions[0]);
  const int lines = pcl_extent_limit(unit, tile.dimensions[1]);
  if (line && line < tile.width && !unit->has_sub_groups) {
    const bool folds = can_fold(unit, &tile);
    if (!pcl_has_fixed_width(unit))
      tile.width = pcl_least(tile.width, pcl_power_at_most((2 * (folds ? line * lines : line)) - 1));
    if (folds) tile.fold = line;
  }
  tile.spans_group = line && line <= pcl_tile_extent(&tile, 0);
  return tile;
}

pcl_tiling pcl_tiling_for(const pcl_unit *unit, const pcl_form *form) {
  pcl_tiling tiling = {.narrow = narrow_tile(unit, form), .streams = form->streams};
  if (!form->registers || tiling.narrow.width == 1) return tiling;
  pcl_tile wide = tiling.narrow;
  const int line = pcl_extent_limit(unit, wide.dimensions[0]);
  const int lines = pcl_extent_limit(unit, wide.dimensions[1]);
  if (line && !wide.fold && line < wide.width) return tiling;
  // Bytes and shorts would not fill a register from one short line.
  if (!wide.fold && line < form->width && can_fold(unit, &wide) && line * lines >= form->width) {
    wide.fold = line;
  }
  if (wide.fold && line * lines >= form->width) wide.width = form->width;
  if (wide.fold) {
    if (line * lines < wide.width) return tiling;
    wide.columns = pcl_least(form->registers, pcl_power_at_most(line * lines / wide.width));
  } else {
    wide.width = line ? pcl_least(form->width, pcl_power_at_most(line)) : form->width;
    wide.rows = pcl_least(form->rows, lines ? pcl_power_at_most(lines) : 1);
    wide.columns =
        pcl_least(form->registers / wide.rows, line ? pcl_power_at_most(line / wide.width) : PCL_MAX_COLUMNS);
    if (!form->is_whole_group) wide.columns = pcl_least(wide.columns, PCL_MAX_COLUMNS);
    if (lines) wide.rows = pcl_least(form->registers / wide.columns, pcl_power_at_most(lines));
  }
  wide.speculates = form->speculates;
  wide.windows = form->windows;
  wide.spans_group = line && line <= pcl_tile_extent(&wide, 0);
  tiling.wide = wide;
  return tiling;
}
