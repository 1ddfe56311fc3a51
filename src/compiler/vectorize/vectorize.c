#include "src/compiler/vectorize/vectorize.h"

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/vectorize/addresses.h"
#include "src/compiler/vectorize/explain.h"
#include "src/compiler/vectorize/forms.h"
#include "src/compiler/vectorize/lane_walks.h"
#include "src/compiler/vectorize/most_steps.h"
#include "src/compiler/vectorize/private_memory.h"
#include "src/compiler/vectorize/tallies.h"
#include "src/compiler/vectorize/waits.h"

// What a C compiler would do with one work-item's code.
static const char within_one_item[] =
    "loop-mssa(indvars),loop-vectorize,instcombine<no-verify-fixpoint>,slp-vectorizer,vector-combine,"
    "instcombine<no-verify-fixpoint>,simplifycfg";

// Returns whether the unit's function is then to be given lanes.
static bool prepare(pcl_unit *unit) {
  if (unit->target->prepare) unit->target->prepare(unit);
  const bool has_lanes = pcl_prepare_for_lanes(unit, unit->function) && !unit->is_unoptimised;
  if (!unit->has_sub_groups) return has_lanes && !unit->target->is_scalar;
  if (!has_lanes) pcl_job_fail(unit->job, "internal: a kernel that uses sub-groups cannot be vectorised");
  if (!pcl_yield_in_waits(unit)) return true;
  const pcl_form form = pcl_one_register_form(unit, unit->function);
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  pcl_place_private_memory(unit, 0);
  if (unit->checker) pcl_hoist_checks(unit, unit->function);
  pcl_widen_to_sub_group(unit, &tiling.narrow);
  pcl_verify(unit, "pcl_widen_to_sub_group");
  return false;
}

static pcl_form choose_form(pcl_unit *unit, uint32_t *out_form_count) {
  *out_form_count = 1;
  if (!prepare(unit) || unit->keeps_vectors) return pcl_scalar_form();
  if (!unit->variant->tuning) return pcl_quick_form(unit);
  const pcl_forms list = pcl_tuned_forms(unit);
  *out_form_count = list.count;
  return list.forms[(unit->variant->tuning - 1) % list.count];
}

// Leaves the unit's function as the form wants it.
static pcl_form make_kernel(pcl_unit *unit, pcl_bytes bitcode, uint32_t *out_form_count) {
  pcl_unit blank = *unit;
  pcl_make_scalar_kernel(unit, bitcode);
  const pcl_form form = choose_form(unit, out_form_count);
  if (form.is_serial && unit->longest_vector) {
    blank.dump_prefix = unit->dump_prefix;
    blank.dump_count = unit->dump_count;
    *unit = blank;
    unit->keeps_vectors = true;
    pcl_make_scalar_kernel(unit, bitcode);
    pcl_prepare_for_lanes(unit, unit->function);
  }
  unit->tallies = form.tallies ? pcl_find_tallies(unit) : NULL;
  if (unit->tallies) {
    pcl_use_tallies(unit, unit->tallies);
    pcl_prepare_for_lanes(unit, unit->function);
  }
  if (form.streams) pcl_find_read_buffers(unit);
  return form;
}

static void fit_to_tile(pcl_unit *unit, LLVMValueRef function, const pcl_form *form, const pcl_tile *tile) {
  if (form->is_serial) {
    pcl_run_passes(unit, function, within_one_item);
    pcl_prepare_for_lanes(unit, function);
  }
  if (tile->width == 1) return;
  const pcl_shapes *shapes = pcl_find_shapes(unit, function, tile);
  if (unit->variant->tuning && !unit->target->has_word_lanes && pcl_unroll_lane_walks(shapes)) {
    pcl_prepare_for_lanes(unit, function);
    shapes = pcl_find_shapes(unit, function, tile);
  }
  pcl_split_addresses(shapes);
  pcl_verify(unit, "pcl_split_addresses");
}

static pcl_tile_shape describe_tile(const pcl_unit *unit, const pcl_form *form, const pcl_tile *tile) {
  pcl_tile_shape shape = {.takes_any_groups = !unit->kernel->observes_group || unit->merged_group_size[0],
                          .is_nearly_best = form->is_nearly_best,
                          .is_serial = form->is_serial,
                          .wants_squares = form->wants_squares};
  for (int axis = 0; axis < 3; axis++) {
    shape.order[axis] = (uint32_t)tile->dimensions[axis];
    shape.extents[tile->dimensions[axis]] = (uint32_t)pcl_tile_extent(tile, axis);
  }
  return shape;
}

LLVMValueRef pcl_vectorize(pcl_unit *unit, pcl_bytes bitcode, const char *name, pcl_code *out) {
  const pcl_form form = make_kernel(unit, bitcode, &out->tuning_count);
  out->most_steps = pcl_most_steps(unit);
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  const bool splits = !form.is_whole_group && pcl_has_barrier(unit);
  const pcl_tile *tile = tiling.wide.width ? &tiling.wide : &tiling.narrow;
  out->tile = describe_tile(unit, &form, tile);
  pcl_place_private_memory(unit, splits ? 0 : pcl_tile_lanes(tile));
  pcl_verify(unit, "pcl_place_private_memory");

  const pcl_regions regions =
      splits ? pcl_split_at_barriers(unit, form.width > 1 || form.is_serial) : pcl_whole_region(unit);
  pcl_verify(unit, "pcl_split_at_barriers");
  pcl_tiling *tilings = PCL_NEW(unit->job, pcl_tiling, (size_t)regions.count);
  for (int i = 0; i < regions.count; i++) {
    LLVMValueRef function = regions.regions[i].function;
    pcl_form own = form;
    if (splits && !pcl_prepare_for_lanes(unit, function) && form.width > 1) own = pcl_scalar_form();
    if (splits && own.width > 1) own = pcl_region_form(unit, function, &form);
    tilings[i] = pcl_tiling_for(unit, &own);
    fit_to_tile(unit, function, &own, &tilings[i].narrow);
    if (unit->checker) pcl_hoist_checks(unit, function);
  }
  if (unit->tools & PCL_TOOL_EXPLAIN) pcl_explain(unit, &regions, tilings, form.is_serial);
  LLVMValueRef entry = pcl_build_group_loops(unit, name, &regions, tilings);
  for (int i = 0; splits && i < regions.count; i++) LLVMDeleteFunction(regions.regions[i].function);
  LLVMDeleteFunction(unit->function);
  unit->function = NULL;
  out->scratch_size = unit->scratch_size;
  pcl_verify(unit, "pcl_build_group_loops");
  return entry;
}
