#include "src/compiler/vectorize/forms.h"

#include <string.h>

#include "src/compiler/vectorize/profile.h"
#include "src/compiler/vectorize/tallies.h"

enum {
  MAX_TILE_SIZE = 2000,  // vector instructions: beyond this, more registers only cost compile time
  MAX_COLUMNS = 8,
  MAX_ROWS = 4,
  SPARE_REGISTERS = 4,  // for temporaries
  MAX_GROUP_REGISTERS = 32,
  MANY_BARRIERS = 3,
  FEW_REGISTERS = 4,
  MAX_GROUP_SIZE = 2 * MAX_TILE_SIZE,
  SMALL_LOOP = 4,
  LONG_CODE = 150,
  MAX_RECORDS_SIZE = 32,  // bytes of one access, in a lane of all registers
  LONG_VECTOR = 8,
};

// The extent that no group exceeds; 0 if unknown.
static int extent_limit(const pcl_unit *unit, int dimension) {
  if (unit->is_flat) return dimension ? 1 : (int)pcl_max_group_items(unit);
  uint64_t size = 0;
  const size_t at = sizeof size * (size_t)dimension;
  if (!pcl_get_known(unit, offsetof(pcl_launch_header, local_size) + at, sizeof size, &size)) {
    pcl_get_known(unit, offsetof(pcl_launch_header, global_size) + at, sizeof size, &size);
  }
  return size <= INT32_MAX ? (int)size : 0;
}

static int power_at_most(int limit) { return limit < 2 ? 1 : 1 << (31 - __builtin_clz((unsigned)limit)); }

static int least(int a, int b) { return a < b ? a : b; }

static int register_lanes(const pcl_unit *unit) {
  return unit->has_sub_groups ? PCL_SUB_GROUP_SIZE : unit->target->lanes;
}

pcl_form pcl_scalar_form(void) { return (pcl_form){.width = 1, .dimensions = {0, 1, 2}}; }

static double scattered_share(const pcl_profile *profile) { return profile->scattered / (pcl_total_work(profile) + 1); }

// Lanes follow the first dimension that is long enough, unless another makes far more accesses contiguous.
static pcl_form orient(pcl_unit *unit, LLVMValueRef function, pcl_profile *out_profile) {
  static const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0}};
  pcl_form form = {.width = register_lanes(unit)};
  int best_length = 0;
  for (size_t i = 0; i < (unit->has_sub_groups ? 1 : PCL_COUNT_OF(orders)); i++) {
    const int limit = extent_limit(unit, orders[i][0]);
    const int length = limit ? least(limit, form.width / 2) : form.width / 2;
    if (i && (length < best_length || !pcl_uses_dimension(unit->job, function, orders[i][0]))) continue;
    if (i && length == best_length && out_profile->scattered == 0) continue;
    const pcl_profile profile = pcl_profile_function(unit, function, orders[i]);
    const bool is_longer = length > 2 * best_length && profile.scattered <= 2 * out_profile->scattered;
    if (i && !is_longer && best_length > 1 && profile.scattered >= out_profile->scattered / 2) continue;
    *out_profile = profile;
    best_length = length;
    memcpy(form.dimensions, orders[i], sizeof form.dimensions);
    form.wants_squares = profile.has_far_lanes;
  }
  // A 64-bit value takes two registers at the full width.
  const bool spills_longs =
      out_profile->live_registers > unit->target->registers && out_profile->on_longs > pcl_total_work(out_profile) / 2;
  if (spills_longs && !unit->has_sub_groups) form.width /= 2;
  return form;
}

pcl_form pcl_quick_form(pcl_unit *unit, LLVMValueRef function) { return orient(unit, function, &(pcl_profile){0}); }

static bool can_fold(const pcl_unit *unit, const pcl_tile *tile) {
  const int line = pcl_known_group_size(unit, tile->dimensions[0]);
  return line == power_at_most(line) && extent_limit(unit, tile->dimensions[1]) > 1;
}

static pcl_tile narrow_tile(const pcl_unit *unit, const pcl_form *form) {
  pcl_tile tile = {.width = least(form->width, register_lanes(unit)), .columns = 1, .rows = 1};
  memcpy(tile.dimensions, form->dimensions, sizeof tile.dimensions);
  const int line = extent_limit(unit, tile.dimensions[0]);
  const int lines = extent_limit(unit, tile.dimensions[1]);
  if (line && line < tile.width && !unit->has_sub_groups) {
    const bool folds = can_fold(unit, &tile);
    tile.width = least(tile.width, power_at_most((2 * (folds ? line * lines : line)) - 1));
    if (folds) tile.fold = line;
  }
  tile.spans_group = line && line <= pcl_tile_extent(&tile, 0);
  return tile;
}

pcl_tiling pcl_tiling_for(const pcl_unit *unit, const pcl_form *form) {
  pcl_tiling tiling = {.narrow = narrow_tile(unit, form), .streams = form->streams};
  if (!form->registers || tiling.narrow.width == 1) return tiling;
  pcl_tile wide = tiling.narrow;
  const int line = extent_limit(unit, wide.dimensions[0]);
  const int lines = extent_limit(unit, wide.dimensions[1]);
  if (line && !wide.fold && line < wide.width) return tiling;
  // Bytes and shorts would not fill a register from one short line.
  if (!wide.fold && line < form->width && can_fold(unit, &wide) && line * lines >= form->width) {
    wide.fold = line;
  }
  if (wide.fold && line * lines >= form->width) wide.width = form->width;
  if (wide.fold) {
    if (line * lines < wide.width) return tiling;
    wide.columns = least(form->registers, power_at_most(line * lines / wide.width));
  } else {
    wide.width = line ? least(form->width, power_at_most(line)) : form->width;
    wide.rows = least(form->rows, lines ? power_at_most(lines) : 1);
    wide.columns = least(form->registers / wide.rows, line ? power_at_most(line / wide.width) : MAX_COLUMNS);
    if (!form->is_whole_group) wide.columns = least(wide.columns, MAX_COLUMNS);
    if (lines) wide.rows = least(form->registers / wide.columns, power_at_most(lines));
  }
  wide.speculates = form->speculates;
  wide.windows = form->windows;
  wide.spans_group = line && line <= pcl_tile_extent(&wide, 0);
  tiling.wide = wide;
  return tiling;
}

static bool same_tiling(const pcl_tiling *a, const pcl_tiling *b) {
  return a->narrow.width == b->narrow.width && a->wide.width == b->wide.width &&
         a->narrow.dimensions[0] == b->narrow.dimensions[0] && a->wide.columns == b->wide.columns &&
         a->wide.rows == b->wide.rows && a->wide.speculates == b->wide.speculates &&
         a->wide.windows == b->wide.windows && a->streams == b->streams;
}

static void offer(const pcl_unit *unit, pcl_forms *list, pcl_form form) {
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  for (const pcl_form *old = list->forms; old < list->forms + list->count; old++) {
    const pcl_tiling old_tiling = pcl_tiling_for(unit, old);
    if (old->is_whole_group == form.is_whole_group && old->is_serial == form.is_serial &&
        old->tallies == form.tallies && same_tiling(&tiling, &old_tiling))
      return;
  }
  if (list->count < PCL_MAX_FORMS) list->forms[list->count++] = form;
}

static void offer_whole_group(pcl_unit *unit, pcl_forms *list, pcl_form form, const pcl_profile *profile) {
  const int items = pcl_known_group_size(unit, 0) * pcl_known_group_size(unit, 1) * pcl_known_group_size(unit, 2);
  form.width = register_lanes(unit);
  form.registers = items / form.width ? items / form.width : 1;
  form.rows = 1;
  form.is_whole_group = true;
  form.speculates = false;
  if (!items || form.registers > MAX_GROUP_REGISTERS || form.registers * profile->size > MAX_GROUP_SIZE) return;
  if (form.registers > FEW_REGISTERS && profile->barriers < MANY_BARRIERS) return;
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  if (tiling.wide.width && pcl_tile_lanes(&tiling.wide) == items) offer(unit, list, form);
}

// More registers hide latency and share scalar work, until they spill.
static int choose_registers(const pcl_unit *unit, const pcl_profile *profile, bool has_rows) {
  int wanted = profile->size > LONG_CODE ? 2 : 4;
  // The loads of a long stretch get reordered, which misleads the prefetcher.
  if (profile->widest_record) wanted = least(wanted, MAX_RECORDS_SIZE / profile->widest_record);
  if (profile->live_registers) {
    wanted = profile->loop_size <= SMALL_LOOP ? MAX_COLUMNS : 4;
    if (has_rows) wanted = 4 * MAX_ROWS;
    wanted = least(wanted, (unit->target->registers - SPARE_REGISTERS) / profile->live_registers);
  }
  // Lanes wait for the slowest of a divergent loop, and those that lie far apart compete for the cache.
  if ((profile->loop_diverges && profile->scattered == 0) || profile->has_far_lanes) wanted = least(wanted, 2);
  return power_at_most(least(wanted, MAX_TILE_SIZE / (profile->size + 1)));
}

// Bytes and shorts fill a register only with more lanes.
static int choose_width(const pcl_unit *unit, const pcl_profile *profile, int width) {
  const double work = pcl_total_work(profile);
  if (unit->has_sub_groups || profile->scattered > 0 || profile->on_bytes + profile->on_shorts < work * 3 / 4)
    return width;
  return width * (profile->on_bytes > work / 2 ? 4 : 2);
}

static pcl_form first_choice(pcl_unit *unit, LLVMValueRef function, pcl_profile *out_profile) {
  pcl_form form = orient(unit, function, out_profile);
  const bool has_rows =
      out_profile->shared_by_rows > pcl_total_work(out_profile) / 8 && extent_limit(unit, form.dimensions[1]) > 1;
  form.speculates = true;
  form.windows = PCL_COMPUTED_WINDOWS;
  form.width = choose_width(unit, out_profile, form.width);
  form.registers = power_at_most(choose_registers(unit, out_profile, has_rows) *
                                 least(unit->target->lanes, form.width) / form.width);
  form.rows = has_rows ? least(form.registers, MAX_ROWS) : 1;
  return form;
}

static pcl_form vary(const pcl_unit *unit, pcl_form form, const pcl_profile *profile, int doublings, bool swaps_rows) {
  const int more = 2 * form.registers;
  const bool affords_more = more <= MAX_COLUMNS * form.rows && more * profile->size <= MAX_TILE_SIZE &&
                            more * profile->live_registers <= unit->target->registers;
  if (doublings > 0 && affords_more) form.registers = more;
  if (doublings < 0) form.registers = power_at_most(form.registers >> -doublings);
  form.rows = least(form.rows, form.registers);
  // The rows of a stencil read each other's neighbours, and the lanes of a squarer tile leave a loop more nearly
  // together.
  if (swaps_rows && (profile->regular >= MAX_ROWS || profile->loop_diverges))
    form.rows = form.rows > 1 ? 1 : least(form.registers, MAX_ROWS);
  form.doublings = doublings;
  form.swaps_rows = swaps_rows;
  return form;
}

pcl_form pcl_region_form(pcl_unit *unit, LLVMValueRef region, const pcl_form *form) {
  if (!form->registers) return pcl_quick_form(unit, region);
  pcl_profile profile = {0};
  pcl_form own = first_choice(unit, region, &profile);
  own.speculates = form->speculates;
  own.streams = form->streams;
  own.windows = form->windows;
  return vary(unit, own, &profile, form->doublings, form->swaps_rows);
}

static void offer_neighbours(const pcl_unit *unit, pcl_forms *list, pcl_form form, const pcl_profile *profile) {
  const int first = profile->has_far_lanes || profile->size > LONG_CODE ? -1 : 1;
  offer(unit, list, vary(unit, form, profile, first, false));
  offer(unit, list, vary(unit, form, profile, -first, false));
  offer(unit, list, vary(unit, form, profile, 0, true));
}

typedef enum prospect { HOPELESS, FAINT, FAIR, BEST } prospect;

// Of running one work-item at a time.
static prospect serial_prospect(const pcl_unit *unit, const pcl_form *form, const pcl_profile *profile) {
  if (unit->has_sub_groups) return HOPELESS;
  const int width = narrow_tile(unit, form).width;
  if (profile->retries_swaps || width <= 2) return BEST;
  const double share = scattered_share(profile);
  const double shuffled = profile->shuffled / (pcl_total_work(profile) + 1);
  const bool has_long_vectors =
      unit->longest_vector >= LONG_VECTOR && (shuffled > 0.02 || profile->size > MAX_TILE_SIZE);
  if (has_long_vectors || shuffled > 0.5 || width < least(form->width, unit->target->lanes) ||
      share > (profile->loop_diverges ? 0.06 : 0.2))
    return FAIR;
  return share > 0.06 || shuffled > 0.2 ? FAINT : HOPELESS;
}

pcl_forms pcl_tuned_forms(pcl_unit *unit) {
  pcl_profile profile = {0};
  pcl_form form = first_choice(unit, unit->function, &profile);
  const prospect alone = serial_prospect(unit, &form, &profile);
  pcl_form serial = pcl_scalar_form();
  serial.is_serial = true;
  serial.wants_squares = form.wants_squares;
  memcpy(serial.dimensions, form.dimensions, sizeof serial.dimensions);
  serial.tallies = form.tallies = pcl_find_tallies(unit);

  pcl_forms list = {0};
  if (alone == BEST) offer(unit, &list, serial);
  if (pcl_has_barrier(unit)) offer_whole_group(unit, &list, form, &profile);
  pcl_form other = form;
  other.streams = (unit->variant->facts & PCL_FACT_EXCEEDS_CACHE) && profile.stores_vectors;
  offer(unit, &list, other);
  if (alone == FAIR) offer(unit, &list, serial);
  offer(unit, &list, form);
  other = form;
  other.tallies = false;
  offer(unit, &list, other);
  other = form;
  other.windows = PCL_NO_WINDOWS;
  if (profile.has_gathers[PCL_COMPUTED_WINDOWS]) offer(unit, &list, other);
  offer_neighbours(unit, &list, form, &profile);
  other.windows = PCL_ALL_WINDOWS;
  if (profile.has_gathers[PCL_ALL_WINDOWS]) offer(unit, &list, other);
  if (alone == FAINT) offer(unit, &list, serial);
  form.speculates = false;
  if (profile.may_give_up_late) offer(unit, &list, form);
  return list;
}
