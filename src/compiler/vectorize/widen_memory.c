// Loads and stores: chooses the form of each, and the test at run time where there are two.
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/trips.h"
#include "src/compiler/vectorize/access_by_calls.h"

enum { WORD_SIZE = 4, LINE_SIZE = 64, FAR_STEP = 8192, PREFETCH_STEPS = 6, MAX_BLIND_SPAN = 512 };

typedef struct tile_access {
  pcl_register_access common;
  int rows;
  bool per_row;
  bool seldom_needs_mask;
  LLVMValueRef *values;  // by register, then by position
} tile_access;

static void access_row_uniform(pcl_widener *w, LLVMValueRef access, bool per_row) {
  const unsigned address = pcl_address_operand(access);
  for (int row = 0; row < (per_row ? w->tile->rows : 1); row++) {
    LLVMValueRef *operands = pcl_first_operands(w, access, row);
    // The schedule promises a live lane in the tile, but not in every row.
    if (per_row && w->masks) {
      LLVMValueRef is_live = pcl_any_lane(w, w->masks + pcl_register_index(w, (pcl_place){row, 0}), w->tile->columns);
      operands[address] = pcl_blend(w, is_live, operands[address], pcl_idle_address(w, LLVMTypeOf(operands[address])));
    }
    LLVMValueRef result = pcl_rebuild(w, access, operands, false);
    if (LLVMIsALoadInst(access)) pcl_wide_of(w, access)->firsts[row] = result;
  }
}

static LLVMValueRef reinterpret(pcl_widener *w, LLVMValueRef lanes, LLVMTypeRef element) {
  LLVMTypeRef type = pcl_wide_type(w, element);
  if (LLVMTypeOf(lanes) == type) return lanes;
  LLVMTypeRef addresses = pcl_wide_type(w, pcl_size_type(w->job));
  if (pcl_is_pointer(pcl_element_type(LLVMTypeOf(lanes)))) lanes = LLVMBuildPtrToInt(w->b, lanes, addresses, "");
  if (!pcl_is_pointer(element)) return LLVMBuildBitCast(w->b, lanes, type, "");
  return LLVMBuildIntToPtr(w->b, LLVMBuildBitCast(w->b, lanes, addresses, ""), type, "");
}

// Fills `loaded` by register, then by position.
static void access_tile(const tile_access *t, bool has_pattern, bool is_masked, LLVMValueRef *loaded) {
  pcl_widener *w = t->common.w;
  const pcl_access_group *group = t->common.group;
  PCL_EACH_PLACE(at, w, t->rows) {
    pcl_register_access a = t->common;
    a.at = at;
    a.mask = is_masked ? pcl_live_lanes(w, at, t->per_row) : NULL;
    a.has_pattern = has_pattern;

    for (int i = 0; i < group->length; i++) {
      a.fields[i] = a.is_load ? LLVMConstNull(pcl_wide_type(w, a.element))
                              : t->values[(pcl_register_index(w, at) * group->length) + i];
    }
    if (a.mask && has_pattern && t->seldom_needs_mask) {
      pcl_load_in_a_loop(&a);
    } else if (!pcl_is_dead(a.mask) && !(has_pattern && pcl_access_by_vectors(&a))) {
      if (!a.is_load || has_pattern || !pcl_load_by_window(&a)) pcl_access_by_lanes(&a);
    }
    for (int i = 0; a.is_load && i < group->length; i++)
      loaded[(pcl_register_index(w, at) * group->length) + i] = a.fields[i];
  }
}

static bool takes_masks_cheaply(const tile_access *t) {
  const pcl_widener *w = t->common.w;
  const pcl_access_group *group = t->common.group;
  const pcl_target *target = w->unit->target;
  const bool has_masks =
      target->has_masks || (target->has_masked_words && t->common.is_load && group->element_size >= 4);
  return has_masks && group->length == 1 &&
         pcl_fills_registers(w->shapes, pcl_shape_of(w->shapes, group->base)->pattern, group->element_size);
}

// Whether the base's pattern is right; NULL if it always is.
static LLVMValueRef build_guess_holds(const tile_access *t) {
  pcl_widener *w = t->common.w;
  LLVMValueRef base = t->common.group->base;
  LLVMValueRef all = NULL;
  for (int row = 0; pcl_shape_of(w->shapes, base)->kind == PCL_SHAPE_GUESS && row < pcl_rows_of(w, base); row++) {
    all = pcl_both(w, all, pcl_wide_of(w, base)->holds[row]);
  }
  return all;
}

// Whether each row can be loaded whole; NULL if that would seldom be so.
static LLVMValueRef build_within_live_pages(const tile_access *t) {
  pcl_widener *w = t->common.w;
  const pcl_access_group *group = t->common.group;
  const pcl_pattern *pattern = pcl_shape_of(w->shapes, group->base)->pattern;
  if (!t->common.is_load || !pattern || (uint64_t)pattern->high - (uint64_t)pattern->low > MAX_BLIND_SPAN) return NULL;
  const int64_t span = pattern->high - pattern->low + ((int64_t)group->length * group->element_size);
  LLVMValueRef all = NULL;
  for (int row = 0; row < t->rows; row++) {
    LLVMValueRef start = pcl_build_constant_offset(w->job, pcl_first_lane(w, group->base, row),
                                                   (int64_t)((uint64_t)group->offset + (uint64_t)pattern->low));
    all = pcl_both(w, all, pcl_build_within_page(w, start, span));
    if (t->rows > 1)
      all = pcl_both(w, all, pcl_any_lane(w, w->masks + pcl_register_index(w, (pcl_place){row, 0}), w->tile->columns));
  }
  return all;
}

// Whether the masks may be ignored; NULL where knowing that at run time gains nothing.
static LLVMValueRef build_needs_no_mask(tile_access *t) {
  pcl_widener *w = t->common.w;
  LLVMValueRef live = NULL;
  PCL_EACH_PLACE(at, w, takes_masks_cheaply(t) ? 0 : t->rows)
  live = pcl_mask_and(w, live, pcl_live_lanes(w, at, t->per_row));
  if (!live || LLVMIsNull(live)) return NULL;
  LLVMValueRef is_harmless = build_within_live_pages(t);
  t->seldom_needs_mask = is_harmless;
  if (LLVMIsAConstant(live)) return is_harmless;
  return is_harmless ? LLVMBuildOr(w->b, pcl_all_lanes(w, live), is_harmless, "") : pcl_all_lanes(w, live);
}

static void access_either_way(const tile_access *t, LLVMValueRef holds, LLVMValueRef needs_no_mask) {
  pcl_widener *w = t->common.w;
  const int count = t->rows * w->tile->columns * t->common.group->length;
  LLVMBasicBlockRef ways[] = {pcl_append_block(w->job, "regular"), pcl_append_block(w->job, "irregular")};
  LLVMBasicBlockRef done = pcl_append_block(w->job, "accessed");
  pcl_build_likely_branch(w->job, pcl_both(w, holds, needs_no_mask), ways[0], ways[1]);
  for (int way = 0; way < 2; way++) {
    LLVMPositionBuilderAtEnd(w->b, ways[way]);
    access_tile(t, !way || !holds, way || !needs_no_mask, t->values + ((ptrdiff_t)way * count));
    ways[way] = LLVMGetInsertBlock(w->b);
    LLVMBuildBr(w->b, done);
  }
  LLVMPositionBuilderAtEnd(w->b, done);
  for (int i = 0; t->common.is_load && i < count; i++) {
    LLVMValueRef values[] = {t->values[i], t->values[count + i]};
    t->values[i] = LLVMBuildPhi(w->b, LLVMTypeOf(values[0]), "");
    LLVMAddIncoming(t->values[i], values, ways, 2);
  }
}

static void access_values(tile_access *t) {
  const pcl_shape *shape = pcl_shape_of(t->common.w->shapes, t->common.group->base);
  LLVMValueRef holds = build_guess_holds(t);
  if (shape->kind == PCL_SHAPE_VARYING || (holds && LLVMIsNull(holds))) {
    access_tile(t, false, true, t->values);
    return;
  }
  LLVMValueRef needs_no_mask = holds && t->common.w->unit->target->has_masks ? NULL : build_needs_no_mask(t);
  if (holds || needs_no_mask) {
    access_either_way(t, holds, needs_no_mask);
  } else {
    access_tile(t, true, true, t->values);
  }
}

// Does `count` fields, each made of `packing` of the group's positions from `first` on.
static void access_part(tile_access t, int first, int count, int packing) {
  pcl_widener *w = t.common.w;
  const pcl_access_group *whole = t.common.group;
  const int size = whole->element_size;
  pcl_access_group part = {.length = count,
                           .leader = whole->leader,
                           .base = whole->base,
                           .offset = (int64_t)((uint64_t)whole->offset + (uint64_t)(first * size)),
                           .element_size = size * packing,
                           .alignment = pcl_alignment_at(whole->alignment, first * size)};
  LLVMTypeRef bits = LLVMIntTypeInContext(w->job->context, 8 * (unsigned)size);
  if (packing > 1 || pcl_is_pointer(t.common.element))
    t.common.element = LLVMIntTypeInContext(w->job->context, 8 * (unsigned)part.element_size);
  LLVMTypeRef field_type = pcl_wide_type(w, t.common.element);
  t.common.group = &part;
  t.values = PCL_NEW(w->job, LLVMValueRef, 2 * (size_t)pcl_register_count(w) * (size_t)count);
  for (int i = 0; i < count * packing; i++) {
    LLVMValueRef member = whole->members[first + i];
    if (member) part.members[i / packing] = member;
    PCL_EACH_PLACE(at, w, t.common.is_load ? 0 : t.rows) {
      LLVMValueRef *field = &t.values[(pcl_register_index(w, at) * count) + (i / packing)];
      LLVMValueRef lanes =
          reinterpret(w, pcl_register(w, LLVMGetOperand(member, 0), at), packing > 1 ? bits : t.common.element);
      if (packing > 1) lanes = LLVMBuildZExt(w->b, lanes, field_type, "");
      if (i % packing)
        lanes = LLVMBuildOr(w->b, *field,
                            LLVMBuildShl(w->b, lanes, pcl_integer(field_type, 8 * size * (i % packing)), ""), "");
      *field = lanes;
    }
  }
  if (w->unit->target->has_word_lanes) {
    pcl_access_by_calls(&t.common, t.rows, t.per_row, t.values);
  } else {
    access_values(&t);
  }
  for (int i = 0; t.common.is_load && i < count * packing; i++) {
    LLVMValueRef member = whole->members[first + i];
    PCL_EACH_PLACE(at, w, member ? t.rows : 0) {
      LLVMValueRef lanes = t.values[(pcl_register_index(w, at) * count) + (i / packing)];
      if (i % packing) lanes = LLVMBuildLShr(w->b, lanes, pcl_integer(field_type, 8 * size * (i % packing)), "");
      if (packing > 1) lanes = LLVMBuildTrunc(w->b, lanes, pcl_wide_type(w, bits), "");
      pcl_set_register(w, member, at, reinterpret(w, lanes, LLVMTypeOf(member)));
    }
  }
}

// Neighbouring bytes and shorts move as words, unless that would leave records of an odd size.
static int choose_packing(const pcl_shape *base, const pcl_access_group *group) {
  const int bytes = group->length * group->element_size;
  const int unit = bytes >= WORD_SIZE ? WORD_SIZE : 2;
  const int64_t stride = pcl_offset_at(base->pattern, 1);
  const bool is_odd_record = stride % unit && stride > 0 && stride <= 2 * bytes;
  return group->element_size >= unit || bytes < unit || is_odd_record ? 1 : unit / group->element_size;
}

// The hardware does not foresee a loop that strides over pages, as a grid-stride loop does.
static void prefetch_ahead(pcl_widener *w, const pcl_access_group *group) {
  const pcl_shape *shape = pcl_shape_of(w->shapes, group->base);
  const pcl_flow *flow = &w->shapes->flow;
  const int loop = flow->nodes[pcl_node_of(flow, LLVMGetInstructionParent(group->leader))].loop;
  if (!w->unit->variant->tuning || loop == PCL_NO_NODE || !shape->pattern || shape->pattern->low < 0 ||
      shape->pattern->high >= (int64_t)pcl_row_lanes(w->tile) * group->length * group->element_size)
    return;
  const int64_t step = pcl_address_step(w->job, w->unit->layout, flow, loop, group->base);
  if (step < FAR_STEP || step > INT32_MAX) return;
  for (int row = 0; row < pcl_rows_of(w, group->base); row++) {
    for (int64_t at = 0; at <= shape->pattern->high; at += LINE_SIZE) {
      LLVMValueRef ahead =
          pcl_build_constant_offset(w->job, pcl_first_lane(w, group->base, row), PREFETCH_STEPS * step + at);
      ahead = pcl_build_constant_offset(w->job, ahead, group->offset);
      // For reading, as data, into the outer caches: a power of two as the step would overflow a set of the first.
      LLVMValueRef arguments[] = {ahead, pcl_i32(w->job, 0), pcl_i32(w->job, 2), pcl_i32(w->job, 1)};
      pcl_build_intrinsic(w->job, "llvm.prefetch", (LLVMTypeRef[]){LLVMTypeOf(ahead)}, 1, arguments,
                          PCL_COUNT_OF(arguments));
    }
  }
}

static void access_group(pcl_widener *w, const pcl_access_group *group) {
  const pcl_shape *shape = pcl_shape_of(w->shapes, group->base);
  tile_access t = {.common = {w, group, LLVMIsALoadInst(group->leader), .element = pcl_accessed_type(group->leader)},
                   .per_row = shape->per_row};
  t.common.may_stream = !t.common.is_load && w->site->streams && pcl_is_write_only(w->unit, pcl_root_of(group->base));
  for (int i = 0; !t.common.is_load && i < group->length; i++) {
    t.per_row |= pcl_shape_of(w->shapes, LLVMGetOperand(group->members[i], 0))->per_row;
  }
  t.rows = t.per_row ? w->tile->rows : 1;
  if (t.common.is_load && !w->unit->target->has_word_lanes) prefetch_ahead(w, group);
  const int packing = choose_packing(shape, group);
  const int rest = group->length % packing;
  access_part(t, 0, group->length / packing, packing);
  if (rest) access_part(t, group->length - rest, rest, 1);
}

void pcl_widen_access(pcl_widener *w, LLVMValueRef access) {
  const pcl_shape *address = pcl_shape_of(w->shapes, pcl_address_of(access));
  const pcl_shape *value = pcl_shape_of(w->shapes, LLVMGetOperand(access, 0));
  if (pcl_is_row_uniform(address) && pcl_is_row_uniform(value)) {
    access_row_uniform(w, access, address->per_row || value->per_row);
    return;
  }
  const pcl_access_group *group = pcl_map_get(&w->groups, access);
  if (!group) {
    const pcl_access_group alone = pcl_lone_access(w->shapes, access);
    // A vector cannot be volatile under a mask, so fences that emit no instruction hold it in place.
    if (pcl_is_signal(access)) LLVMBuildFence(w->b, LLVMAtomicOrderingAcquireRelease, true, "");
    access_group(w, &alone);
    if (pcl_is_signal(access)) LLVMBuildFence(w->b, LLVMAtomicOrderingAcquireRelease, true, "");
  } else if (group->leader == access) {
    access_group(w, group);
  }
}
