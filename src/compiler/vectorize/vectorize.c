#include "src/compiler/vectorize/vectorize.h"

#include "src/compiler/vectorize/addresses.h"
#include "src/compiler/vectorize/forms.h"
#include "src/compiler/vectorize/lane_walks.h"
#include "src/compiler/vectorize/private_memory.h"
#include "src/compiler/vectorize/waits.h"

static pcl_form choose_form(pcl_unit *unit, bool has_lanes, uint32_t *out_form_count) {
  *out_form_count = 1;
  if (!has_lanes) return pcl_scalar_form();
  if (!unit->variant->tuning) return pcl_quick_form(unit);
  const pcl_forms list = pcl_tuned_forms(unit);
  *out_form_count = list.count;
  return list.forms[(unit->variant->tuning - 1) % list.count];
}

static void split_addresses(pcl_unit *unit, LLVMValueRef function, const pcl_tile *tile) {
  if (tile->width == 1) return;
  const pcl_shapes *shapes = pcl_find_shapes(unit, function, tile);
  if (unit->variant->tuning && pcl_unroll_lane_walks(shapes)) {
    pcl_prepare_for_lanes(unit, function);
    shapes = pcl_find_shapes(unit, function, tile);
  }
  pcl_split_addresses(shapes);
  pcl_verify(unit, "pcl_split_addresses");
}

// Returns whether the unit's function is then to be given lanes.
static bool prepare(pcl_unit *unit) {
  const bool has_lanes = pcl_prepare_for_lanes(unit, unit->function) && !unit->is_unoptimised;
  if (!unit->has_sub_groups) return has_lanes;
  if (!has_lanes) pcl_job_fail(unit->job, "internal: a kernel that uses sub-groups cannot be vectorised");
  if (!pcl_yield_in_waits(unit)) return true;
  const pcl_form form = pcl_quick_form(unit);
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  pcl_place_private_memory(unit, 0);
  pcl_widen_to_sub_group(unit, &tiling.narrow);
  pcl_verify(unit, "pcl_widen_to_sub_group");
  return false;
}

LLVMValueRef pcl_vectorize(pcl_unit *unit, const char *name, pcl_code *out) {
  const bool has_lanes = prepare(unit);
  const pcl_form form = choose_form(unit, has_lanes, &out->tuning_count);
  const pcl_tiling tiling = pcl_tiling_for(unit, &form);
  const bool splits = !form.is_whole_group && pcl_has_barrier(unit);
  if (form.streams) pcl_find_read_buffers(unit);
  const pcl_tile *tile = tiling.wide.width ? &tiling.wide : &tiling.narrow;
  for (int axis = 0; axis < 3; axis++) {
    out->tile.order[axis] = (uint32_t)tile->dimensions[axis];
    out->tile.extents[tile->dimensions[axis]] = (uint32_t)pcl_tile_extent(tile, axis);
  }
  out->tile.takes_any_groups = !unit->kernel->observes_group || unit->merged_group_size[0];
  out->tile.wants_squares = form.wants_squares;
  pcl_place_private_memory(unit, splits ? 0 : pcl_tile_lanes(tile));
  pcl_verify(unit, "pcl_place_private_memory");

  const pcl_regions regions = splits ? pcl_split_at_barriers(unit, has_lanes) : pcl_whole_region(unit);
  pcl_verify(unit, "pcl_split_at_barriers");
  pcl_tiling *tilings = PCL_NEW(unit->job, pcl_tiling, (size_t)regions.count);
  for (int i = 0; i < regions.count; i++) {
    LLVMValueRef function = regions.regions[i].function;
    tilings[i] = tiling;
    if (splits && !pcl_prepare_for_lanes(unit, function)) {
      const pcl_form scalar = pcl_scalar_form();
      tilings[i] = pcl_tiling_for(unit, &scalar);
    }
    split_addresses(unit, function, &tilings[i].narrow);
  }
  LLVMValueRef entry = pcl_build_group_loops(unit, name, &regions, tilings);
  for (int i = 0; splits && i < regions.count; i++) LLVMDeleteFunction(regions.regions[i].function);
  LLVMDeleteFunction(unit->function);
  unit->function = NULL;
  out->scratch_size = unit->scratch_size;
  pcl_verify(unit, "pcl_build_group_loops");
  return entry;
}
