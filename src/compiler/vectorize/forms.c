#include "src/compiler/vectorize/forms.h"

#include <string.h>

#include "src/compiler/vectorize/profile.h"

enum {
  MAX_TILE_SIZE = 2400,  // vector instructions: beyond this, more registers only cost compile time
  MAX_COLUMNS = 8,
  MAX_ROWS = 4,
  SPARE_REGISTERS = 6,  // for temporaries
  MAX_GROUP_REGISTERS = 32,
};

// The extent that no group exceeds; 0 if unknown.
static int extent_limit(const pcl_unit *unit, int dimension) {
  uint64_t size = 0;
  pcl_get_known(unit, offsetof(pcl_launch_header, local_size) + (sizeof size * (size_t)dimension), sizeof size, &size);
  return size <= INT32_MAX ? (int)size : 0;
}

static int power_at_most(int limit) { return limit < 2 ? 1 : 1 << (31 - __builtin_clz((unsigned)limit)); }

static int least(int a, int b) { return a < b ? a : b; }

pcl_form pcl_scalar_form(void) { return (pcl_form){.width = 1, .dimensions = {0, 1, 2}}; }

pcl_form pcl_quick_form(const pcl_unit *unit) {
  const bool is_column = extent_limit(unit, 0) == 1 && extent_limit(unit, 1) != 1;
  return (pcl_form){.width = unit->target->lanes, .dimensions = {is_column, !is_column, 2}};
}

static pcl_tile narrow_tile(const pcl_unit *unit, const pcl_form *form) {
  pcl_tile tile = {.width = form->width, .columns = 1, .rows = 1};
  memcpy(tile.dimensions, form->dimensions, sizeof tile.dimensions);
  const int line = extent_limit(unit, tile.dimensions[0]);
  const int lines = extent_limit(unit, tile.dimensions[1]);
  if (line && line < tile.width) {
    const bool folds = line == power_at_most(line) && lines > 1 && pcl_known_group_size(unit, tile.dimensions[0]);
    tile.width = least(tile.width, power_at_most((2 * (folds ? line * lines : line)) - 1));
    if (folds) tile.fold = line;
  }
  tile.spans_group = line && line <= pcl_tile_extent(&tile, 0);
  return tile;
}

pcl_tiling pcl_tiling_for(const pcl_unit *unit, const pcl_form *form) {
  pcl_tiling tiling = {.narrow = narrow_tile(unit, form), .streams = form->streams};
  if (!form->registers) return tiling;
  pcl_tile wide = tiling.narrow;
  const int line = extent_limit(unit, wide.dimensions[0]);
  const int lines = extent_limit(unit, wide.dimensions[1]);
  if (line && !wide.fold && line < wide.width) return tiling;
  if (wide.fold) {
    if (line * lines < wide.width) return tiling;
    wide.columns = least(form->registers, power_at_most(line * lines / wide.width));
  } else {
    wide.rows = least(form->rows, lines ? power_at_most(lines) : 1);
    wide.columns = least(form->registers / wide.rows, line ? power_at_most(line / wide.width) : MAX_COLUMNS);
    if (lines) wide.rows = least(form->registers / wide.columns, power_at_most(lines));
  }
  wide.speculates = form->speculates;
  wide.spans_group = line && line <= pcl_tile_extent(&wide, 0);
  tiling.wide = wide;
  return tiling;
}

static bool same_tiling(const pcl_tiling *a, const pcl_tiling *b) {
  return a->narrow.width == b->narrow.width && a->narrow.dimensions[0] == b->narrow.dimensions[0] &&
         a->wide.columns == b->wide.columns && a->wide.rows == b->wide.rows &&
         a->wide.speculates == b->wide.speculates && a->streams == b->streams;
}

static void offer(const pcl_unit *unit, pcl_forms *list, pcl_form form) {
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  for (const pcl_form *old = list->forms; old < list->forms + list->count; old++) {
    const pcl_tiling old_tiling = pcl_tiling_for(unit, old);
    if (old->is_whole_group == form.is_whole_group && same_tiling(&tiling, &old_tiling)) return;
  }
  if (list->count < PCL_MAX_FORMS) list->forms[list->count++] = form;
}

static void offer_whole_group(pcl_unit *unit, pcl_forms *list, pcl_form form, const pcl_profile *profile) {
  const int items = pcl_known_group_size(unit, 0) * pcl_known_group_size(unit, 1) * pcl_known_group_size(unit, 2);
  form.registers = items / form.width ? items / form.width : 1;
  form.rows = 1;
  form.is_whole_group = true;
  form.speculates = false;
  if (!items || form.registers > MAX_GROUP_REGISTERS || form.registers * profile->size > 2 * MAX_TILE_SIZE) return;
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  if (tiling.wide.width && pcl_tile_lanes(&tiling.wide) == items) offer(unit, list, form);
}

static int affordable_registers(const pcl_unit *unit, const pcl_profile *profile) {
  const int live = profile->live_registers;
  const int by_pressure = live ? (unit->target->registers - SPARE_REGISTERS) / live : 2;
  return power_at_most(least(by_pressure, MAX_TILE_SIZE / (profile->size + 1)));
}

pcl_forms pcl_tuned_forms(pcl_unit *unit) {
  pcl_form form = pcl_quick_form(unit);
  pcl_profile profile = pcl_profile_function(unit, unit->function, form.dimensions);
  if (profile.scattered > 0 && extent_limit(unit, 1) != 1 && form.dimensions[0] == 0) {
    const int across[] = {1, 0, 2};
    const pcl_profile turned = pcl_profile_function(unit, unit->function, across);
    if (turned.scattered < profile.scattered / 2) {
      profile = turned;
      memcpy(form.dimensions, across, sizeof across);
    }
  }
  const double work = profile.arithmetic + profile.regular + profile.scattered;
  form.speculates = true;
  form.registers = affordable_registers(unit, &profile);
  form.rows = profile.shared_by_rows > work / 8 ? least(form.registers, MAX_ROWS) : 1;
  if (form.rows == 1) form.registers = least(form.registers, MAX_COLUMNS);

  pcl_forms list = {0};
  if (pcl_has_barrier(unit)) offer_whole_group(unit, &list, form, &profile);
  offer(unit, &list, form);
  if (unit->variant->facts & PCL_FACT_EXCEEDS_CACHE) {
    pcl_form streaming = list.forms[0];
    streaming.streams = true;
    offer(unit, &list, streaming);
  }
  pcl_form other = form;
  other.registers = form.registers * 2;
  if (other.registers <= MAX_COLUMNS * form.rows && other.registers * profile.size <= MAX_TILE_SIZE)
    offer(unit, &list, other);
  other.registers = form.registers / 2;
  other.rows = least(other.rows, other.registers);
  offer(unit, &list, other);
  if (profile.scattered > work / 16) offer(unit, &list, pcl_scalar_form());
  return list;
}
