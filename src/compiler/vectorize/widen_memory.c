// Loads and stores: chooses the form of each, and the test at run time where there are two.
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/register_access.h"

typedef struct tile_access {
  pcl_register_access common;
  int rows;
  bool per_row;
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
  LLVMTypeRef addresses = pcl_wide_type(w, LLVMInt64TypeInContext(w->job->context));
  if (pcl_is_pointer(pcl_element_type(LLVMTypeOf(lanes)))) lanes = LLVMBuildPtrToInt(w->b, lanes, addresses, "");
  if (!pcl_is_pointer(element)) return LLVMBuildBitCast(w->b, lanes, type, "");
  return LLVMBuildIntToPtr(w->b, LLVMBuildBitCast(w->b, lanes, addresses, ""), type, "");
}

// Fills `loaded` by register, then by position.
static void access_tile(const tile_access *t, bool has_pattern, bool is_masked, LLVMValueRef *loaded) {
  pcl_widener *w = t->common.w;
  const pcl_access_group *group = t->common.group;
  const pcl_shape *shape = pcl_shape_of(w->shapes, group->base);
  const bool masks_vectors =
      group->length == 1 && pcl_is_contiguous(w->shapes, shape->pattern, group->element_size) &&
      (w->unit->target->has_masks || (w->unit->target->has_masked_words && group->element_size >= 4));
  PCL_EACH_PLACE(at, w, t->rows) {
    pcl_register_access a = t->common;
    a.at = at;
    a.mask = is_masked ? pcl_live_lanes(w, at, t->per_row) : NULL;
    a.has_pattern = has_pattern;
    a.is_rare = !has_pattern && shape->kind == PCL_SHAPE_GUESS;
    for (int i = 0; i < group->length; i++) {
      a.fields[i] = a.is_load ? LLVMConstNull(pcl_wide_type(w, a.element))
                              : reinterpret(w, pcl_register(w, LLVMGetOperand(group->members[i], 0), at), a.element);
    }
    if (!pcl_is_dead(a.mask) && !(has_pattern && (!a.mask || masks_vectors) && pcl_access_by_vectors(&a))) {
      pcl_access_by_lanes(&a);
    }
    for (int i = 0; a.is_load && i < group->length; i++)
      loaded[(pcl_register_index(w, at) * group->length) + i] = a.fields[i];
  }
}

static bool takes_masks_cheaply(const tile_access *t) {
  const pcl_widener *w = t->common.w;
  const pcl_access_group *group = t->common.group;
  const pcl_target *target = w->unit->target;
  if (group->length > 1 ||
      !pcl_is_contiguous(w->shapes, pcl_shape_of(w->shapes, group->base)->pattern, group->element_size)) {
    return false;
  }
  return target->has_masks || (target->has_masked_words && t->common.is_load && group->element_size >= 4);
}

// What must hold for the quick form: that a guess is right, and that no lane is idle. NULL if nothing must.
static LLVMValueRef build_condition(const tile_access *t, bool *is_masked) {
  pcl_widener *w = t->common.w;
  LLVMValueRef base = t->common.group->base;
  LLVMValueRef condition = NULL;
  LLVMValueRef live = NULL;
  PCL_EACH_PLACE(at, w, takes_masks_cheaply(t) ? 0 : t->rows)
  live = pcl_mask_and(w, live, pcl_live_lanes(w, at, t->per_row));
  *is_masked = !live || LLVMIsAConstant(live);
  if (!*is_masked) condition = pcl_all_lanes(w, live);
  for (int row = 0; pcl_shape_of(w->shapes, base)->kind == PCL_SHAPE_GUESS && row < pcl_rows_of(w, base); row++) {
    LLVMValueRef holds = pcl_wide_of(w, base)->holds[row];
    condition = condition ? LLVMBuildAnd(w->b, condition, holds, "") : holds;
  }
  return condition;
}

static void access_either_way(const tile_access *t, LLVMValueRef condition, bool is_masked, LLVMValueRef *loaded,
                              int count) {
  pcl_widener *w = t->common.w;
  LLVMBasicBlockRef ways[] = {pcl_append_block(w->job, "regular"), pcl_append_block(w->job, "irregular")};
  LLVMBasicBlockRef done = pcl_append_block(w->job, "accessed");
  pcl_build_likely_branch(w->job, condition, ways[0], ways[1]);
  for (int way = 0; way < 2; way++) {
    LLVMPositionBuilderAtEnd(w->b, ways[way]);
    const bool has_pattern = !way || pcl_shape_of(w->shapes, t->common.group->base)->kind == PCL_SHAPE_PATTERN;
    access_tile(t, has_pattern, way || is_masked, loaded + ((ptrdiff_t)way * count));
    ways[way] = LLVMGetInsertBlock(w->b);
    LLVMBuildBr(w->b, done);
  }
  LLVMPositionBuilderAtEnd(w->b, done);
  for (int i = 0; t->common.is_load && i < count; i++) {
    LLVMValueRef values[] = {loaded[i], loaded[count + i]};
    loaded[i] = LLVMBuildPhi(w->b, LLVMTypeOf(values[0]), "");
    LLVMAddIncoming(loaded[i], values, ways, 2);
  }
}

static void access_group(pcl_widener *w, const pcl_access_group *group) {
  const pcl_shape *shape = pcl_shape_of(w->shapes, group->base);
  tile_access t = {.common = {w, group, LLVMIsALoadInst(group->leader), .element = pcl_accessed_type(group->leader)},
                   .per_row = shape->per_row};
  t.common.may_stream = !t.common.is_load && w->site->streams && pcl_is_write_only(w->unit, pcl_root_of(group->base));
  if (pcl_is_pointer(t.common.element)) t.common.element = LLVMInt64TypeInContext(w->job->context);
  for (int i = 0; !t.common.is_load && i < group->length; i++) {
    t.per_row |= pcl_shape_of(w->shapes, LLVMGetOperand(group->members[i], 0))->per_row;
  }
  t.rows = t.per_row ? w->tile->rows : 1;
  const int count = t.rows * w->tile->columns * group->length;
  LLVMValueRef *loaded = PCL_NEW(w->job, LLVMValueRef, 2 * (size_t)count);
  bool is_masked = true;
  LLVMValueRef condition = shape->kind == PCL_SHAPE_VARYING ? NULL : build_condition(&t, &is_masked);
  if (condition) {
    access_either_way(&t, condition, is_masked, loaded, count);
  } else {
    access_tile(&t, shape->kind != PCL_SHAPE_VARYING, true, loaded);
  }
  for (int i = 0; t.common.is_load && i < group->length; i++) {
    LLVMValueRef load = group->members[i];
    PCL_EACH_PLACE(at, w, load ? t.rows : 0) {
      pcl_set_register(w, load, at,
                       reinterpret(w, loaded[(pcl_register_index(w, at) * group->length) + i], LLVMTypeOf(load)));
    }
  }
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
    access_group(w, &alone);
  } else if (group->leader == access) {
    access_group(w, group);
  }
}
