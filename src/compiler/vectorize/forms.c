#include "src/compiler/vectorize/forms.h"

#include <string.h>

#include "src/compiler/vectorize/profile.h"
#include "src/compiler/vectorize/tallies.h"

enum {
  MAX_TILE_SIZE = 2000,  // vector instructions: beyond this, more registers only cost compile time
  MAX_ROWS = 4,
  SPARE_REGISTERS = 4,  // for temporaries
  MAX_GROUP_REGISTERS = 32,
  MANY_BARRIERS = 3,
  FEW_REGISTERS = 4,
  MAX_GROUP_SIZE = 2 * MAX_TILE_SIZE,
  SMALL_LOOP = 4,
  MAX_QUICK_SIZE = 300,
  LONG_CODE = 150,
  MAX_RECORDS_SIZE = 32,  // bytes of one access, in a lane of all registers
  LONG_VECTOR = 8,
};

pcl_form pcl_scalar_form(void) { return (pcl_form){.width = 1, .dimensions = {0, 1, 2}}; }

static double scattered_share(const pcl_profile *profile) { return profile->scattered / (pcl_total_work(profile) + 1); }

// Lanes follow the first dimension that is long enough, unless another makes far more accesses contiguous.
static pcl_form orient(pcl_unit *unit, LLVMValueRef function, pcl_profile *out_profile) {
  static const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0}};
  pcl_form form = {.width = pcl_register_lanes(unit)};
  int best_length = 0;
  for (size_t i = 0; i < (unit->has_sub_groups ? 1 : PCL_COUNT_OF(orders)); i++) {
    const int limit = pcl_extent_limit(unit, orders[i][0]);
    const int length = limit ? pcl_least(limit, form.width / 2) : form.width / 2;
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
  if (spills_longs && !pcl_has_fixed_width(unit)) form.width /= 2;
  return form;
}

static double shuffled_share(const pcl_profile *profile) { return profile->shuffled / (pcl_total_work(profile) + 1); }

// Lanes would spend their time sorting what the kernel's own vectors hold in order already.
static bool mostly_moves_vectors(const pcl_unit *unit, const pcl_profile *profile) {
  return unit->longest_vector >= LONG_VECTOR && shuffled_share(profile) > 0.3 && !pcl_has_fixed_width(unit) &&
         !pcl_has_barrier(unit);
}

static pcl_form serial_form(const pcl_form *lanes) {
  pcl_form serial = {.width = 1, .is_serial = true, .tallies = lanes->tallies, .wants_squares = lanes->wants_squares};
  memcpy(serial.dimensions, lanes->dimensions, sizeof serial.dimensions);
  return serial;
}

pcl_form pcl_one_register_form(pcl_unit *unit, LLVMValueRef function) {
  return orient(unit, function, &(pcl_profile){0});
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
  form.width = pcl_register_lanes(unit);
  form.registers = items / form.width ? items / form.width : 1;
  form.rows = 1;
  form.is_whole_group = true;
  form.speculates = false;
  if (!items || form.registers > MAX_GROUP_REGISTERS || form.registers * profile->size > MAX_GROUP_SIZE) return;
  if (unit->target->has_word_lanes && form.registers > unit->target->max_tile_registers) return;
  if (form.registers > FEW_REGISTERS && profile->barriers < MANY_BARRIERS) return;
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  if (tiling.wide.width && pcl_tile_lanes(&tiling.wide) == items) offer(unit, list, form);
}

// More registers hide latency and share scalar work, until they spill.
static int choose_registers(const pcl_unit *unit, const pcl_profile *profile, bool has_rows) {
  int wanted = profile->size > LONG_CODE ? 2 : 4;
  // The loads of a long stretch get reordered, which misleads the prefetcher.
  if (profile->widest_record) wanted = pcl_least(wanted, MAX_RECORDS_SIZE / profile->widest_record);
  if (profile->live_registers) {
    wanted = profile->loop_size <= SMALL_LOOP ? PCL_MAX_COLUMNS : 4;
    if (has_rows) wanted = 4 * MAX_ROWS;
    wanted = pcl_least(wanted, (unit->target->registers - SPARE_REGISTERS) / profile->live_registers);
  }
  // Lanes wait for the slowest of a divergent loop, and those that lie far apart compete for the cache.
  if ((profile->loop_diverges && profile->scattered == 0) || profile->has_far_lanes) wanted = pcl_least(wanted, 2);
  return pcl_power_at_most(pcl_least(wanted, MAX_TILE_SIZE / (profile->size + 1)));
}

pcl_form pcl_quick_form(pcl_unit *unit) {
  pcl_profile profile = {0};
  pcl_form form = orient(unit, unit->function, &profile);
  if (mostly_moves_vectors(unit, &profile)) return serial_form(&form);
  if (!profile.live_registers || profile.regular + profile.scattered >= profile.arithmetic / 64 ||
      pcl_has_barrier(unit))
    return form;
  // A loop of arithmetic alone waits for its own results, which more registers hide for little compile time.
  const int wanted = choose_registers(unit, &profile, false);
  const int registers = pcl_least(pcl_least(wanted, FEW_REGISTERS), pcl_power_at_most(MAX_QUICK_SIZE / profile.size));
  form.registers = registers > 1 ? registers : 0;
  form.rows = 1;
  form.is_nearly_best = registers == wanted;
  return form;
}

// Bytes and shorts fill a register only with more lanes.
static int choose_width(const pcl_unit *unit, const pcl_profile *profile, int width) {
  const double work = pcl_total_work(profile);
  if (pcl_has_fixed_width(unit) || profile->scattered > 0 || profile->on_bytes + profile->on_shorts < work / 2)
    return width;
  return width * (profile->on_bytes > work / 2 ? 4 : 2);
}

// Such a machine has small caches, for code too. Two registers let its ALUs work side by side on one chain.
static int most_word_registers(const pcl_unit *unit, const pcl_profile *profile) {
  if (profile->loop_diverges || profile->has_far_lanes) return 1;
  const int affordable = LONG_CODE / (1 + (profile->live_registers ? profile->loop_size : profile->size));
  const int least = profile->live_registers ? 2 : 1;
  return pcl_least(pcl_power_at_most(affordable > least ? affordable : least), unit->target->max_tile_registers);
}

static pcl_form first_choice(pcl_unit *unit, LLVMValueRef function, pcl_profile *out_profile) {
  pcl_form form = orient(unit, function, out_profile);
  const bool has_rows =
      out_profile->shared_by_rows > pcl_total_work(out_profile) / 8 && pcl_extent_limit(unit, form.dimensions[1]) > 1;
  form.speculates = !unit->target->has_word_lanes;  // there a scalar test costs as much as a mask
  form.windows = PCL_COMPUTED_WINDOWS;
  form.width = choose_width(unit, out_profile, form.width);
  form.registers = pcl_power_at_most(choose_registers(unit, out_profile, has_rows) *
                                     pcl_least(unit->target->lanes, form.width) / form.width);
  if (unit->target->has_word_lanes) form.registers = pcl_least(form.registers, most_word_registers(unit, out_profile));
  form.rows = has_rows ? pcl_least(form.registers, MAX_ROWS) : 1;
  return form;
}

static pcl_form vary(const pcl_unit *unit, pcl_form form, const pcl_profile *profile, int doublings, bool swaps_rows) {
  const int more = 2 * form.registers;
  const bool affords_more = more <= PCL_MAX_COLUMNS * form.rows && more * profile->size <= MAX_TILE_SIZE / 2 &&
                            more * profile->live_registers <= unit->target->registers;
  if (doublings > 0 && affords_more) form.registers = more;
  if (doublings < 0) form.registers = pcl_power_at_most(form.registers >> -doublings);
  form.rows = pcl_least(form.rows, form.registers);
  // The rows of a stencil read each other's neighbours, and the lanes of a squarer tile leave a loop more nearly
  // together.
  if (swaps_rows && (profile->regular >= MAX_ROWS || profile->loop_diverges))
    form.rows = form.rows > 1 ? 1 : pcl_least(form.registers, MAX_ROWS);
  form.doublings = doublings;
  form.swaps_rows = swaps_rows;
  return form;
}

pcl_form pcl_region_form(pcl_unit *unit, LLVMValueRef region, const pcl_form *form) {
  if (!form->registers) return pcl_one_register_form(unit, region);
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
  if (pcl_has_fixed_width(unit)) return HOPELESS;
  const int width = pcl_tiling_for(unit, form).narrow.width;
  if (profile->retries_swaps || width <= 2 || mostly_moves_vectors(unit, profile)) return BEST;
  const double share = scattered_share(profile);
  const double shuffled = shuffled_share(profile);
  const bool has_long_vectors =
      unit->longest_vector >= LONG_VECTOR && (shuffled > 0.02 || profile->size > MAX_TILE_SIZE);
  if (has_long_vectors || shuffled > 0.5 || width < pcl_least(form->width, unit->target->lanes) ||
      share > (profile->loop_diverges ? 0.06 : 0.2))
    return FAIR;
  return share > 0.06 || shuffled > 0.2 ? FAINT : HOPELESS;
}

pcl_forms pcl_tuned_forms(pcl_unit *unit) {
  pcl_profile profile = {0};
  pcl_form form = first_choice(unit, unit->function, &profile);
  const prospect alone = serial_prospect(unit, &form, &profile);
  form.tallies = !unit->target->has_word_lanes && pcl_find_tallies(unit);
  const pcl_form serial = serial_form(&form);

  pcl_forms list = {0};
  if (alone == BEST) offer(unit, &list, serial);
  if (pcl_has_barrier(unit)) offer_whole_group(unit, &list, form, &profile);
  pcl_form other = form;
  other.streams = (unit->variant->facts & PCL_FACT_EXCEEDS_CACHE) && profile.bytes_streamed > profile.bytes_moved / 64;
  const bool is_serial_enough = mostly_moves_vectors(unit, &profile);
  if (other.streams || !is_serial_enough) offer(unit, &list, other);
  if (is_serial_enough) return list;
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
