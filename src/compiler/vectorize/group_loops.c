#include "src/compiler/vectorize/group_loops.h"

#include "src/compiler/vectorize/tallies.h"
#include "src/compiler/vectorize/widen.h"

typedef struct builder {
  pcl_unit *unit;
  pcl_job *job;
  LLVMBuilderRef b;
  LLVMValueRef entry;
  pcl_tile_site site;
  LLVMValueRef extents[3];  // of the current group
} builder;

static LLVMValueRef declare_entry(pcl_unit *unit, const char *name) {
  pcl_job *job = unit->job;
  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMTypeRef i64 = LLVMInt64TypeInContext(job->context);
  LLVMTypeRef types[PCL_ENTRY_PARAMETERS] = {pointer, i64, i64, pointer, pointer};
  LLVMValueRef entry = LLVMAddFunction(
      unit->module, name, LLVMFunctionType(LLVMVoidTypeInContext(job->context), types, PCL_ENTRY_PARAMETERS, 0));
  pcl_add_attributes(job, entry, LLVMAttributeFunctionIndex, "nounwind");
  pcl_add_attributes(job, entry, PCL_ENTRY_BLOCK + 1, "noalias readonly");
  pcl_add_attribute(job, entry, PCL_ENTRY_BLOCK + 1, "dereferenceable", unit->kernel->block_size);
  pcl_add_attribute(job, entry, PCL_ENTRY_BLOCK + 1, "align", sizeof(uint64_t));
  for (unsigned i = PCL_ENTRY_LOCAL_MEMORY; i <= PCL_ENTRY_SCRATCH; i++) {
    pcl_add_attributes(job, entry, i + 1, "noalias");
    pcl_add_attribute(job, entry, i + 1, "align", PCL_MAX_ALIGNMENT);
  }
  return entry;
}

static LLVMValueRef build_scratch(const builder *g) {
  LLVMValueRef scratch = LLVMGetParam(g->entry, PCL_ENTRY_SCRATCH);
  const int64_t alignment = (int64_t)g->unit->scratch_alignment;
  if (alignment <= PCL_MAX_ALIGNMENT) return scratch;
  g->unit->scratch_size += (uint64_t)alignment;
  LLVMValueRef bits = LLVMBuildPtrToInt(g->b, scratch, pcl_size_type(g->job), "");
  return pcl_build_offset(
      g->job, scratch, LLVMBuildAnd(g->b, LLVMBuildNeg(g->b, bits, ""), pcl_size_constant(g->job, alignment - 1), ""));
}

static LLVMValueRef build_memory_parameter(const builder *g, unsigned index, LLVMValueRef scratch) {
  const pcl_memory_parameter *source = &g->unit->memory_parameters[index];
  LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(g->unit->function, index));
  if (!source->argument) {
    return LLVMBuildPointerCast(g->b, pcl_build_constant_offset(g->job, scratch, (int64_t)source->scratch_offset), type,
                                "");
  }
  LLVMValueRef at =
      pcl_build_constant_offset(g->job, LLVMGetParam(g->entry, PCL_ENTRY_BLOCK), source->argument->offset);
  if (source->argument->kind == PCL_ARGUMENT_BUFFER) return pcl_build_load(g->job, type, at, sizeof(uint32_t));
  // The upper half belongs to the checks.
  LLVMValueRef offset = pcl_build_load(g->job, LLVMInt32TypeInContext(g->job->context), at, sizeof(uint32_t));
  offset = LLVMBuildZExtOrBitCast(g->b, offset, pcl_size_type(g->job), "");
  return LLVMBuildPointerCast(g->b, pcl_build_offset(g->job, LLVMGetParam(g->entry, PCL_ENTRY_LOCAL_MEMORY), offset),
                              type, "");
}

static void build_parameters(builder *g, const pcl_regions *regions) {
  const unsigned count = LLVMCountParams(g->unit->function);
  LLVMValueRef *parameters = PCL_NEW(g->job, LLVMValueRef, count);
  LLVMTypeRef shared = LLVMArrayType2(LLVMInt64TypeInContext(g->job->context), regions->shared.count);
  parameters[PCL_BLOCK_PARAMETER] = LLVMGetParam(g->entry, PCL_ENTRY_BLOCK);
  parameters[PCL_SCRATCH_PARAMETER] = build_scratch(g);
  parameters[PCL_SHARED_IN_PARAMETER] = pcl_build_variable(g->job, shared);
  parameters[PCL_SHARED_OUT_PARAMETER] = pcl_build_variable(g->job, shared);
  for (unsigned i = PCL_FIRST_MEMORY_PARAMETER; i < count; i++) {
    parameters[i] = build_memory_parameter(g, i, parameters[PCL_SCRATCH_PARAMETER]);
  }
  g->site.parameters = parameters;
}

static bool always_divides(const builder *g, const pcl_tile *tile, int axis) {
  const int dimension = tile->dimensions[axis];
  const int extent = pcl_tile_extent(tile, axis);
  const int size = pcl_known_group_size(g->unit, dimension);
  if (size) return size % extent == 0;
  const bool is_whole = axis == 0 && (g->unit->variant->facts & ((unsigned)PCL_FACT_WHOLE_EXTENT << dimension));
  return (is_whole ? PCL_WHOLE_EXTENT : 1) % extent == 0;
}

static LLVMValueRef build_edge_mask(const builder *g, const pcl_tile *tile) {
  LLVMValueRef mask = NULL;
  for (int axis = 0; axis < 2; axis++) {
    const int dimension = tile->dimensions[axis];
    if (always_divides(g, tile, axis)) continue;
    LLVMValueRef left = LLVMBuildSub(g->b, g->extents[dimension], g->site.local_id[dimension], "");
    left = pcl_build_binary_intrinsic(g->job, "llvm.umin", left, pcl_size_constant(g->job, tile->width));
    LLVMValueRef distances[PCL_MAX_WIDTH];
    for (int lane = 0; lane < tile->width; lane++)
      distances[lane] = pcl_i32(g->job, pcl_lane_distance(tile, lane, axis));
    LLVMValueRef limit = pcl_splat(&(pcl_widener){g->job, g->b, .tile = tile},
                                   LLVMBuildTrunc(g->b, left, LLVMInt32TypeInContext(g->job->context), ""));
    LLVMValueRef inside = LLVMBuildICmp(g->b, LLVMIntSLT, LLVMConstVector(distances, (unsigned)tile->width), limit, "");
    mask = mask ? LLVMBuildAnd(g->b, mask, inside, "") : inside;
  }
  return mask;
}

static void begin_tiles(builder *g, const pcl_tile *tile, const LLVMValueRef *starts, const LLVMValueRef *ends,
                        pcl_counted_loop *loops) {
  for (int axis = 2; axis >= 0; axis--) {
    const int dimension = tile->dimensions[axis];
    loops[axis] = pcl_begin_loop(g->job, starts[dimension], ends[dimension], pcl_tile_extent(tile, axis));
    g->site.local_id[dimension] = loops[axis].index;
  }
}

static void end_tiles(const builder *g, const pcl_counted_loop *loops) {
  for (int axis = 0; axis < 3; axis++) pcl_end_loop(g->job, &loops[axis]);
}

static void run_narrow_tiles(builder *g, LLVMValueRef function, const pcl_tile *tile, const LLVMValueRef *starts,
                             const LLVMValueRef *ends) {
  pcl_counted_loop loops[3];
  begin_tiles(g, tile, starts, ends, loops);
  pcl_tile_site site = g->site;
  site.mask = build_edge_mask(g, tile);
  pcl_widen(pcl_find_shapes(g->unit, function, tile), &site);
  end_tiles(g, loops);
}

static void run_wide_tile(builder *g, LLVMValueRef function, const pcl_tiling *tiling) {
  pcl_tile_site site = g->site;
  site.streams = tiling->streams;
  site.give_up = pcl_append_block(g->job, "narrow");
  LLVMValueRef ends[3];
  for (int axis = 0; axis < 3; axis++) {
    const int dimension = tiling->wide.dimensions[axis];
    const int extent = pcl_tile_extent(&tiling->wide, axis);
    ends[dimension] = LLVMBuildNUWAdd(g->b, site.local_id[dimension], pcl_size_constant(g->job, extent), "");
  }
  for (int axis = 0; axis < 2; axis++) {
    const int dimension = tiling->wide.dimensions[axis];
    if (always_divides(g, &tiling->wide, axis)) continue;
    LLVMBasicBlockRef fits = pcl_append_block(g->job, "fits");
    pcl_build_likely_branch(g->job, LLVMBuildICmp(g->b, LLVMIntULE, ends[dimension], g->extents[dimension], ""), fits,
                            site.give_up);
    LLVMPositionBuilderAtEnd(g->b, fits);
  }
  pcl_widen(pcl_find_shapes(g->unit, function, &tiling->wide), &site);
  if (!LLVMGetFirstUse(LLVMBasicBlockAsValue(site.give_up))) {
    LLVMDeleteBasicBlock(site.give_up);
    return;
  }
  LLVMBasicBlockRef done = pcl_append_block(g->job, "covered");
  LLVMBuildBr(g->b, done);
  LLVMPositionBuilderAtEnd(g->b, site.give_up);
  for (int axis = 0; axis < 2; axis++) {
    const int dimension = tiling->wide.dimensions[axis];
    if (always_divides(g, &tiling->wide, axis)) continue;
    ends[dimension] = pcl_build_binary_intrinsic(g->job, "llvm.umin", ends[dimension], g->extents[dimension]);
  }
  run_narrow_tiles(g, function, &tiling->narrow, site.local_id, ends);
  LLVMBuildBr(g->b, done);
  LLVMPositionBuilderAtEnd(g->b, done);
}

static void run_region(builder *g, LLVMValueRef function, const pcl_tiling *tiling) {
  LLVMValueRef zero = pcl_size_constant(g->job, 0);
  const LLVMValueRef origin[] = {zero, zero, zero};
  if (!tiling->wide.width) {
    run_narrow_tiles(g, function, &tiling->narrow, origin, g->extents);
    return;
  }
  pcl_counted_loop loops[3];
  begin_tiles(g, &tiling->wide, origin, g->extents, loops);
  run_wide_tile(g, function, tiling);
  end_tiles(g, loops);
}

static LLVMValueRef outgoing_slot(const builder *g, int64_t slot) {
  return pcl_build_shared_slot(g->job, g->site.parameters[PCL_SHARED_OUT_PARAMETER], slot);
}

static LLVMValueRef read_slot(const builder *g, int slot) {
  return LLVMBuildLoad2(g->b, LLVMInt32TypeInContext(g->job->context), outgoing_slot(g, slot), "");
}

static void clear_slot(const builder *g, int slot) { LLVMBuildStore(g->b, pcl_i32(g->job, 0), outgoing_slot(g, slot)); }

static void pass_on_shared(const builder *g, const pcl_regions *regions) {
  for (int64_t i = PCL_FIRST_VALUE_SLOT; i < (int64_t)regions->shared.count; i++) {
    LLVMBuildStore(g->b, LLVMBuildLoad2(g->b, LLVMTypeOf(regions->shared.items[i]), outgoing_slot(g, i), ""),
                   pcl_build_shared_slot(g->job, g->site.parameters[PCL_SHARED_IN_PARAMETER], i));
  }
}

// Goes to the block of the next region, among those that `leads_to` allows if it is given. Regions that follow a
// yield have no block.
static void dispatch(const builder *g, const pcl_regions *regions, const LLVMBasicBlockRef *blocks,
                     const bool *leads_to) {
  int first = 0;
  while (leads_to && first + 1 < regions->count && !leads_to[first]) first++;
  LLVMValueRef choice = LLVMBuildSwitch(g->b, read_slot(g, PCL_NEXT_REGION_SLOT), blocks[first], 1);
  for (int to = first + 1; to < regions->count; to++) {
    if (blocks[to] && (!leads_to || leads_to[to])) LLVMAddCase(choice, pcl_i32(g->job, to), blocks[to]);
  }
}

// Those who have yielded take turns, until all have reached a barrier or the end.
static void take_turns(builder *g, const pcl_regions *regions, const pcl_tiling *tilings) {
  LLVMBasicBlockRef start = LLVMGetInsertBlock(g->b);
  LLVMBasicBlockRef round = pcl_append_block(g->job, "round");
  LLVMBasicBlockRef done = pcl_append_block(g->job, "turns_done");
  LLVMBuildCondBr(g->b, LLVMBuildIsNull(g->b, read_slot(g, PCL_YIELDED_SLOT), ""), done, round);
  LLVMPositionBuilderAtEnd(g->b, round);
  clear_slot(g, PCL_YIELDED_SLOT);
  for (int i = 0; i < regions->count; i++) {
    if (regions->regions[i].follows_yield) run_region(g, regions->regions[i].function, &tilings[i]);
  }
  LLVMBuildBr(g->b, start);
  LLVMPositionBuilderAtEnd(g->b, done);
}

static void run_regions(builder *g, const pcl_regions *regions, const pcl_tiling *tilings) {
  if (regions->count == 1) {
    run_region(g, regions->regions[0].function, tilings);
    return;
  }
  LLVMBasicBlockRef *blocks = PCL_NEW(g->job, LLVMBasicBlockRef, (size_t)regions->count);
  for (int i = 0; i < regions->count; i++) {
    if (!regions->regions[i].follows_yield) blocks[i] = pcl_append_block(g->job, i ? "region" : "group_done");
  }
  LLVMBasicBlockRef turns = g->unit->is_per_sub_group ? pcl_append_block(g->job, "turns") : NULL;
  if (turns) clear_slot(g, PCL_YIELDED_SLOT);
  for (int i = 0; i < regions->count; i++) {
    if (!blocks[i]) continue;
    if (i) LLVMPositionBuilderAtEnd(g->b, blocks[i]);
    clear_slot(g, PCL_NEXT_REGION_SLOT);
    run_region(g, regions->regions[i].function, &tilings[i]);
    pass_on_shared(g, regions);
    if (turns) {
      LLVMBuildBr(g->b, turns);
    } else {
      dispatch(g, regions, blocks, regions->regions[i].leads_to);
    }
  }
  if (turns) {
    LLVMPositionBuilderAtEnd(g->b, turns);
    take_turns(g, regions, tilings);
    dispatch(g, regions, blocks, NULL);
  }
  LLVMPositionBuilderAtEnd(g->b, blocks[0]);
}

// From the site's group ids.
static void locate_group(builder *g) {
  LLVMValueRef block = g->site.parameters[PCL_BLOCK_PARAMETER];
  for (int d = 0; d < 3; d++) {
    g->site.group_origin[d] = pcl_build_group_origin(g->unit, block, g->site.group_id[d], d);
    g->extents[d] = pcl_build_group_size(g->unit, block, g->site.group_id[d], d);
    if (!d || !g->unit->is_flat) continue;
    g->extents[0] = LLVMBuildMul(g->b, g->extents[0], g->extents[d], "");
    g->extents[d] = pcl_size_constant(g->job, 1);
  }
  if (!g->unit->is_per_sub_group) return;
  g->extents[0] =
      LLVMBuildUDiv(g->b, LLVMBuildAdd(g->b, g->extents[0], pcl_size_constant(g->job, PCL_SUB_GROUP_SIZE - 1), ""),
                    pcl_size_constant(g->job, PCL_SUB_GROUP_SIZE), "");
}

void pcl_widen_to_sub_group(pcl_unit *unit, const pcl_tile *tile) {
  pcl_job *job = unit->job;
  const pcl_shapes *shapes = pcl_find_shapes(unit, unit->function, tile);
  builder g = {.unit = unit, .job = job, .b = job->builder, .entry = pcl_begin_like_kernel(unit)};
  LLVMValueRef *parameters = PCL_NEW(job, LLVMValueRef, LLVMCountParams(g.entry));
  LLVMGetParams(g.entry, parameters);
  g.site = (pcl_tile_site){.parameters = parameters, .keeps_barriers = true};
  for (int d = 0; d < 3; d++) {
    g.site.group_id[d] = pcl_build_id(unit, (pcl_id){PCL_GROUP_ID, d});
    g.site.local_id[d] = pcl_build_id(unit, (pcl_id){PCL_LOCAL_ID, d});
  }
  g.site.local_id[0] = LLVMBuildMul(g.b, g.site.local_id[0], pcl_size_constant(job, PCL_SUB_GROUP_SIZE), "");
  locate_group(&g);
  g.site.mask = build_edge_mask(&g, tile);
  pcl_widen(shapes, &g.site);
  LLVMBuildRetVoid(g.b);
  LLVMDeleteFunction(unit->function);
  unit->function = g.entry;
  unit->is_per_sub_group = true;
  pcl_run_passes(unit, unit->function, "sroa,simplifycfg,adce");
}

// Only the first group's ids take a division; the rest are counted.
static void run_groups(builder *g, const pcl_regions *regions, const pcl_tiling *tilings) {
  LLVMBuilderRef b = g->b;
  LLVMValueRef block = LLVMGetParam(g->entry, PCL_ENTRY_BLOCK);
  LLVMTypeRef number = LLVMIntTypeInContext(g->job->context, g->unit->target->has_word_lanes ? 32 : 64);
  LLVMValueRef first = LLVMBuildTrunc(b, LLVMGetParam(g->entry, PCL_ENTRY_FIRST_GROUP), number, ""), rest = first;
  LLVMValueRef ids[3];
  LLVMValueRef counts[3], one = pcl_size_constant(g->job, 1);
  for (int d = 0; d < 3; d++) counts[d] = PCL_BUILD_HEADER_FIELD(g->unit, block, group_count, d);
  for (int d = 0; d < 3; d++) {
    const bool is_last = d == 2 || (counts[2] == one && counts[d + 1] == one);
    ids[d] = pcl_build_variable(g->job, LLVMTypeOf(counts[d]));
    LLVMValueRef count = LLVMBuildZExt(b, counts[d], LLVMTypeOf(rest), "");
    LLVMBuildStore(b, LLVMBuildTrunc(b, is_last ? rest : LLVMBuildURem(b, rest, count, ""), LLVMTypeOf(counts[d]), ""),
                   ids[d]);
    rest = LLVMBuildUDiv(b, rest, count, "");
  }
  const pcl_counted_loop groups =
      pcl_begin_loop(g->job, first, LLVMBuildTrunc(b, LLVMGetParam(g->entry, PCL_ENTRY_END_GROUP), number, ""), 1);
  for (int d = 0; d < 3; d++) {
    g->site.group_id[d] = counts[d] == one ? pcl_size_constant(g->job, 0) : pcl_build_read(g->job, ids[d]);
  }
  locate_group(g);
  run_regions(g, regions, tilings);
  LLVMValueRef carry = one;
  for (int d = 0; d < 3; d++) {
    LLVMValueRef id = LLVMBuildAdd(b, g->site.group_id[d], carry, "");
    LLVMValueRef wraps = LLVMBuildICmp(b, LLVMIntEQ, id, counts[d], "");
    LLVMBuildStore(b, LLVMBuildSelect(b, wraps, pcl_size_constant(g->job, 0), id, ""), ids[d]);
    carry = LLVMBuildZExt(b, wraps, LLVMTypeOf(id), "");
  }
  pcl_end_loop(g->job, &groups);
}

LLVMValueRef pcl_build_group_loops(pcl_unit *unit, const char *name, const pcl_regions *regions,
                                   const pcl_tiling *tilings) {
  pcl_job *job = unit->job;
  builder g = {.unit = unit, .job = job, .b = job->builder, .entry = declare_entry(unit, name)};
  LLVMBasicBlockRef start = LLVMAppendBasicBlockInContext(job->context, g.entry, "start");
  LLVMPositionBuilderAtEnd(g.b, start);
  build_parameters(&g, regions);
  LLVMBasicBlockRef run = pcl_append_block(job, "run");
  LLVMBasicBlockRef done = pcl_append_block(job, "done");
  LLVMBuildCondBr(g.b,
                  LLVMBuildICmp(g.b, LLVMIntULT, LLVMGetParam(g.entry, PCL_ENTRY_FIRST_GROUP),
                                LLVMGetParam(g.entry, PCL_ENTRY_END_GROUP), ""),
                  run, done);
  LLVMPositionBuilderAtEnd(g.b, run);
  pcl_clear_tallies(job, unit->tallies, g.site.parameters);
  run_groups(&g, regions, tilings);
  pcl_hand_in_tallies(job, unit->tallies, g.site.parameters);
  // Streaming stores are not ordered with the one that reports the work done.
  if (tilings[0].streams) LLVMBuildFence(g.b, LLVMAtomicOrderingSequentiallyConsistent, false, "");
  LLVMBuildBr(g.b, done);
  LLVMPositionBuilderAtEnd(g.b, done);
  LLVMBuildRetVoid(g.b);
  return g.entry;
}
