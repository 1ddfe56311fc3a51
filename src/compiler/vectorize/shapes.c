#include "src/compiler/vectorize/shapes.h"

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/trips.h"

enum { MAX_CHEAP_BLOCK = 10 };

typedef struct entry {
  pcl_shape shape;
  int node;
  bool feeds_address, feeds_branch, ends_loop;
  bool precedes_effects;  // nothing has been written when it runs
  bool is_hoistable, is_hoisted;
} entry;

static entry *entry_of(const pcl_shapes *shapes, LLVMValueRef value) { return pcl_map_get(&shapes->by_value, value); }

const pcl_shape *pcl_shape_of(const pcl_shapes *shapes, LLVMValueRef value) {
  static const pcl_shape uniform = {.kind = PCL_SHAPE_PATTERN};
  const entry *e = entry_of(shapes, value);
  return e ? &e->shape : &uniform;
}

bool pcl_may_give_up_at(const pcl_shapes *shapes, LLVMValueRef inst) {
  return shapes->tile.speculates && entry_of(shapes, inst)->precedes_effects;
}

int pcl_axis_of(const pcl_tile *tile, int dimension) {
  int axis = 0;
  while (axis < 2 && tile->dimensions[axis] != dimension) axis++;
  return axis;
}

static bool is_index_like(LLVMValueRef value) {
  return pcl_is_integer(LLVMTypeOf(value)) || pcl_is_pointer(LLVMTypeOf(value));
}

// Guessing pays only on the way to an address, a branch or a division.
static void mark_demand(const pcl_shapes *shapes, LLVMValueRef value, bool for_address) {
  entry *e = entry_of(shapes, value);
  if (!e || !is_index_like(value)) return;
  bool *mark = for_address ? &e->feeds_address : &e->feeds_branch;
  if (*mark) return;
  *mark = true;
  if (!pcl_is_pure(value) && !LLVMIsAPHINode(value)) return;
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    mark_demand(shapes, LLVMGetOperand(value, (unsigned)i), for_address);
  }
}

static void mark_loop_end(const pcl_shapes *shapes, LLVMValueRef condition, int loop) {
  entry *e = entry_of(shapes, condition);
  if (!e || e->ends_loop || !pcl_loop_contains(&shapes->flow, loop, e->node)) return;
  e->ends_loop = true;
  if (LLVMIsACmpInst(condition) || !pcl_is_pure(condition)) return;
  for (int i = 0; i < LLVMGetNumOperands(condition); i++) {
    mark_loop_end(shapes, LLVMGetOperand(condition, (unsigned)i), loop);
  }
}

static void mark_uses(const pcl_shapes *shapes, LLVMValueRef inst, const pcl_node *node) {
  if (pcl_address_of(inst)) mark_demand(shapes, pcl_address_of(inst), true);
  if (pcl_is_bounds_check(shapes->unit, inst)) mark_demand(shapes, LLVMGetOperand(inst, PCL_CHECKED_INDEX), true);
  if (pcl_is_division(inst)) mark_demand(shapes, inst, false);
  if (!LLVMIsABranchInst(inst) || !LLVMIsConditional(inst)) return;
  mark_demand(shapes, LLVMGetCondition(inst), false);
  for (int i = 0; node->loop != PCL_NO_NODE && i < node->successor_count; i++) {
    if (!pcl_loop_contains(&shapes->flow, node->loop, node->successors[i])) {
      mark_loop_end(shapes, LLVMGetCondition(inst), node->loop);
    }
  }
}

// Writing what the group shares is no effect: a tile that starts again writes the same.
static bool has_effect(const pcl_shapes *shapes, LLVMValueRef inst) {
  if (LLVMIsAStoreInst(inst)) {
    return pcl_root_of(pcl_address_of(inst)) != LLVMGetParam(shapes->function, PCL_SHARED_OUT_PARAMETER);
  }
  return !pcl_is_pure(inst) && !pcl_is_hint(inst) && !LLVMIsALoadInst(inst) && !LLVMIsAPHINode(inst) &&
         !LLVMIsATerminatorInst(inst) && !pcl_exchange_of(inst) && !pcl_is_bounds_check(shapes->unit, inst);
}

static void mark_start(const pcl_shapes *shapes) {
  LLVMValueRef first_effect = NULL;
  PCL_EACH(inst, shapes->instructions) {
    if (!has_effect(shapes, inst)) continue;
    first_effect = inst;
    for (int loop = shapes->flow.nodes[entry_of(shapes, inst)->node].loop; loop != PCL_NO_NODE;
         loop = shapes->flow.nodes[loop].outer_loop) {
      first_effect = LLVMGetFirstInstruction(shapes->flow.nodes[loop].block);
    }
    break;
  }
  bool precedes_effects = true;
  PCL_EACH(inst, shapes->instructions) {
    entry *e = entry_of(shapes, inst);
    precedes_effects &= inst != first_effect;
    e->precedes_effects = precedes_effects;
    e->is_hoistable = pcl_is_pure(inst) || pcl_is_invariant_load(shapes->unit, inst);
    for (int i = 0; e->is_hoistable && i < LLVMGetNumOperands(inst); i++) {
      const entry *operand = entry_of(shapes, LLVMGetOperand(inst, (unsigned)i));
      e->is_hoistable = !operand || operand->is_hoistable;
    }
  }
}

// The builtins mark the branches to their rare paths.
static bool is_hinted(LLVMBasicBlockRef block) {
  static const char kind[] = "prof";
  LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
  LLVMValueRef branch = use ? LLVMGetUser(use) : NULL;
  return branch &&
         LLVMGetMetadata(branch, LLVMGetMDKindIDInContext(LLVMGetValueContext(branch), kind, sizeof kind - 1));
}

static bool is_cheap(LLVMBasicBlockRef block) {
  if (is_hinted(block)) return false;
  int size = 0;
  PCL_EACH_INSTRUCTION(inst, block) {
    if (LLVMIsAPHINode(inst) || LLVMIsATerminatorInst(inst)) continue;
    const bool is_slow = pcl_is_division(inst) || pcl_opcode(inst) == LLVMFDiv || pcl_calls(inst, "llvm.sqrt") ||
                         (LLVMIsACallInst(inst) && !LLVMIsAIntrinsicInst(inst));
    if (is_slow || !pcl_is_pure(inst) || ++size > MAX_CHEAP_BLOCK) return false;
  }
  return true;
}

static pcl_shape shape_of_id(const pcl_shapes *shapes, pcl_id id) {
  const pcl_tile *tile = &shapes->tile;
  if (id.kind == PCL_GROUP_ID) return (pcl_shape){.kind = PCL_SHAPE_PATTERN};
  if (tile->stands_for_group) return (pcl_shape){.kind = PCL_SHAPE_VARYING};
  const int axis = pcl_axis_of(tile, id.dimension);
  int64_t *values = PCL_NEW(shapes->unit->job, int64_t, (size_t)pcl_row_lanes(tile));
  for (int lane = 0; lane < pcl_row_lanes(tile); lane++) {
    values[lane] = id.kind == PCL_LANE_ID ? lane : pcl_lane_distance(tile, lane, axis);
    if (id.kind == PCL_SUB_GROUP_LANE_ID) values[lane] = lane % PCL_SUB_GROUP_SIZE;
  }
  return (pcl_shape){
      .kind = PCL_SHAPE_PATTERN,
      .pattern = pcl_make_pattern(shapes, values, 64),
      .per_row = tile->rows > 1 && (axis == 1 || id.kind == PCL_LANE_ID),
      .is_pinned = id.kind == PCL_SUB_GROUP_LANE_ID || (id.kind == PCL_LOCAL_ID && axis == 0 && tile->spans_group)};
}

static pcl_shape varying_shape(const pcl_shapes *shapes, bool per_row) {
  const pcl_shape_kind kind = pcl_row_lanes(&shapes->tile) == 1 ? PCL_SHAPE_PATTERN : PCL_SHAPE_VARYING;
  return (pcl_shape){.kind = kind, .per_row = per_row && shapes->tile.rows > 1, .is_data = true};
}

static pcl_shape shape_of_phi(const pcl_shapes *shapes, LLVMValueRef phi, const entry *e) {
  if (shapes->steps[e->node].is_divergent_join) return varying_shape(shapes, true);
  pcl_shape shape = e->shape;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef value = LLVMGetIncomingValue(phi, i);
    const pcl_shape *in = pcl_shape_of(shapes, value);
    if (in->kind == PCL_SHAPE_PENDING || LLVMIsUndef(value)) continue;
    if (shape.kind == PCL_SHAPE_PENDING) {
      shape = (pcl_shape){.kind = PCL_SHAPE_PATTERN, .pattern = in->pattern, .phase = in->phase};
    }
    shape.per_row |= in->per_row;
    shape.is_data |= in->is_data;
    if (in->kind != PCL_SHAPE_PATTERN || !pcl_same_pattern(shapes, shape.pattern, in->pattern)) {
      shape.kind = PCL_SHAPE_VARYING;
    }
  }
  if (shape.kind == PCL_SHAPE_PENDING) shape.kind = PCL_SHAPE_PATTERN;
  if (shape.kind == PCL_SHAPE_VARYING) shape.pattern = NULL;
  return shape;
}

// Whether a test may be expected to pass in most tiles, every time that it runs.
static bool is_promising(const pcl_shapes *shapes, LLVMValueRef inst, const entry *e, const pcl_shape *shape) {
  if (!(shape->test.kinds & ~(PCL_TEST_NO_SIGNED_WRAP | PCL_TEST_NO_UNSIGNED_WRAP | PCL_TEST_NOT_NEGATIVE)))
    return true;
  if (shape->test.kinds & (PCL_TEST_PHASE | PCL_TEST_PICKED)) return true;
  if (pcl_shape_of(shapes, LLVMGetOperand(inst, shape->test.operand))->is_pinned || e->ends_loop) return false;
  // What changes in a long loop sooner or later falls among the lanes, as `j` does in `j != id`.
  const int loop = shapes->flow.nodes[e->node].loop;
  const entry *other = entry_of(shapes, LLVMGetOperand(inst, 1 - shape->test.operand));
  if (loop == PCL_NO_NODE || !other || other->is_hoistable || !pcl_loop_contains(&shapes->flow, loop, other->node))
    return true;
  return shapes->is_short_loop[loop] && !shapes->unit->kernel->observes_group;
}

static pcl_shape shape_of_pure(const pcl_shapes *shapes, LLVMValueRef inst, const entry *e) {
  pcl_shape inputs = {.kind = PCL_SHAPE_PATTERN, .is_pinned = true};
  for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
    LLVMValueRef operand = LLVMGetOperand(inst, (unsigned)i);
    const pcl_shape *in = pcl_shape_of(shapes, operand);
    if (in->kind > inputs.kind) inputs.kind = in->kind;
    inputs.per_row |= in->per_row;
    inputs.is_data |= in->is_data;
    inputs.is_assumed |= in->is_assumed;
    inputs.is_pinned &= in->is_pinned || LLVMIsAConstant(operand);
  }
  if (inputs.kind == PCL_SHAPE_VARYING) return varying_shape(shapes, inputs.per_row);
  pcl_shape shape = pcl_predict_shape(shapes, inst);
  if (shape.kind == PCL_SHAPE_VARYING) return varying_shape(shapes, inputs.per_row);
  shape.kind = inputs.kind;
  shape.per_row = inputs.per_row;
  shape.is_data = inputs.is_data;
  shape.is_pinned |= inputs.is_pinned;
  shape.is_assumed = inputs.is_assumed || shape.test.kinds;

  const bool may_give_up =
      shapes->tile.speculates && shape.kind == PCL_SHAPE_PATTERN && (e->precedes_effects || e->is_hoistable);
  if (shape.test.kinds) {
    const bool is_wanted = e->feeds_address || e->feeds_branch;
    if (!is_wanted || !is_promising(shapes, inst, e, &shape)) return varying_shape(shapes, inputs.per_row);
    if (!may_give_up) shape.kind = PCL_SHAPE_GUESS;
  }
  if (shape.kind == PCL_SHAPE_GUESS && !e->feeds_address) return varying_shape(shapes, inputs.per_row);
  if (may_give_up && LLVMIsAICmpInst(inst) && shape.per_row && !shape.is_data && e->feeds_branch && !e->ends_loop) {
    shape.test.kinds |= PCL_TEST_ROWS_AGREE;
    shape.per_row = false;
  }
  return shape;
}

// Where a row is one sub-group, what its lanes agree on is a scalar.
static pcl_shape shape_of_exchange(const pcl_shapes *shapes, LLVMValueRef call) {
  const pcl_exchange kind = pcl_exchange_of(call);
  pcl_shape shape = varying_shape(shapes, true);
  if (shapes->tile.stands_for_group || shapes->tile.columns > 1) return shape;
  if (kind == PCL_BALLOT || (kind == PCL_SHUFFLE && pcl_is_row_uniform(pcl_shape_of(shapes, LLVMGetOperand(call, 1)))))
    shape.kind = PCL_SHAPE_PATTERN;
  return shape;
}

static pcl_shape compute_shape(const pcl_shapes *shapes, LLVMValueRef inst, const entry *e) {
  if (LLVMIsAPHINode(inst)) return shape_of_phi(shapes, inst, e);
  if (pcl_id_of(inst).kind) return shape_of_id(shapes, pcl_id_of(inst));
  if (pcl_is_pure(inst)) return shape_of_pure(shapes, inst, e);
  if (pcl_exchange_of(inst)) return shape_of_exchange(shapes, inst);
  if (pcl_is_bounds_check(shapes->unit, inst)) return (pcl_shape){.kind = PCL_SHAPE_PATTERN};
  if (!LLVMIsALoadInst(inst)) return varying_shape(shapes, true);
  const pcl_shape *address = pcl_shape_of(shapes, pcl_address_of(inst));
  if (!pcl_is_row_uniform(address)) return varying_shape(shapes, address->per_row);
  return (pcl_shape){.kind = PCL_SHAPE_PATTERN, .per_row = address->per_row, .is_data = address->per_row};
}

static bool is_loaded(const pcl_shapes *shapes, LLVMValueRef inst) {
  if (pcl_address_of(inst)) return true;
  for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
    if (pcl_shape_of(shapes, LLVMGetOperand(inst, (unsigned)i))->is_loaded) return true;
  }
  return false;
}

// Only phis and branches look back, and they only ever become less regular, so this ends.
static bool update_shapes(const pcl_shapes *shapes) {
  bool changed = false;
  PCL_EACH(inst, shapes->instructions) {
    entry *e = entry_of(shapes, inst);
    if (LLVMIsABranchInst(inst) && LLVMIsConditional(inst)) {
      shapes->steps[e->node].diverges |= !pcl_is_uniform(pcl_shape_of(shapes, LLVMGetCondition(inst)));
    }
    const pcl_shape old = e->shape;
    e->shape = compute_shape(shapes, inst, e);
    e->shape.is_loaded = e->shape.kind == PCL_SHAPE_VARYING && is_loaded(shapes, inst);
    changed |= old.kind != e->shape.kind || old.per_row != e->shape.per_row ||
               !pcl_same_pattern(shapes, old.pattern, e->shape.pattern);
  }
  return changed;
}

static void hoist(pcl_shapes *shapes, LLVMValueRef value) {
  entry *e = entry_of(shapes, value);
  if (!e || e->is_hoisted) return;
  e->is_hoisted = true;
  for (int i = 0; i < LLVMGetNumOperands(value); i++) hoist(shapes, LLVMGetOperand(value, (unsigned)i));
  pcl_values_add(shapes->unit->job, &shapes->hoisted, value);
}

static void add_entries(pcl_shapes *shapes, int node) {
  pcl_job *job = shapes->unit->job;
  PCL_EACH_INSTRUCTION(inst, shapes->flow.nodes[node].block) {
    entry *e = PCL_NEW(job, entry, 1);
    e->node = node;
    pcl_map_put(job, &shapes->by_value, inst, e);
    pcl_values_add(job, &shapes->instructions, inst);
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, (unsigned)i);
      int64_t constant = 0;
      if (!pcl_get_constant(operand, &constant) || entry_of(shapes, operand)) continue;
      entry *known = PCL_NEW(job, entry, 1);
      *known = (entry){.shape = {.kind = PCL_SHAPE_PATTERN, .phase = constant},
                       .feeds_address = true,
                       .feeds_branch = true,
                       .ends_loop = true,
                       .is_hoistable = true,
                       .is_hoisted = true};
      pcl_map_put(job, &shapes->by_value, operand, known);
    }
  }
}

// A value that skipped its loop's exit phi would be taken to be as uniform after the loop as inside.
static void verify_loop_exits(const pcl_shapes *shapes) {
  PCL_EACH(inst, shapes->instructions) {
    const int loop = shapes->flow.nodes[entry_of(shapes, inst)->node].loop;
    if (loop == PCL_NO_NODE) continue;
    PCL_EACH(user, pcl_users_of(shapes->unit->job, inst)) {
      if (!LLVMIsAPHINode(user) && !pcl_loop_defines(&shapes->flow, loop, user))
        pcl_job_fail(shapes->unit->job, "internal: a value leaves its loop without a phi");
    }
  }
}

const pcl_shapes *pcl_find_shapes(pcl_unit *unit, LLVMValueRef function, const pcl_tile *tile) {
  pcl_job *job = unit->job;
  pcl_shapes *shapes = PCL_NEW(job, pcl_shapes, 1);
  *shapes = (pcl_shapes){.unit = unit, .function = function, .tile = *tile, .flow = pcl_analyse_flow(job, function)};
  shapes->is_short_loop = PCL_NEW(job, bool, (size_t)shapes->flow.count);
  shapes->steps = PCL_NEW(job, pcl_step, (size_t)shapes->flow.count);
  for (int node = 0; node < shapes->flow.count; node++) {
    add_entries(shapes, node);
    shapes->is_short_loop[node] =
        tile->speculates && pcl_is_header(&shapes->flow, node) && pcl_count_trips(job, &shapes->flow, node);
    shapes->steps[node].is_cheap = is_cheap(shapes->flow.nodes[node].block);
  }
  PCL_EACH(inst, shapes->instructions) mark_uses(shapes, inst, &shapes->flow.nodes[entry_of(shapes, inst)->node]);
  if (unit->variant->verify && tile->width > 1) verify_loop_exits(shapes);
  mark_start(shapes);
  while (update_shapes(shapes)) pcl_schedule(job, &shapes->flow, shapes->steps);
  PCL_EACH(inst, shapes->instructions) {
    const entry *e = entry_of(shapes, inst);
    if (e->is_hoistable && e->shape.kind == PCL_SHAPE_PATTERN && e->shape.test.kinds) hoist(shapes, inst);
  }
  return shapes;
}

const pcl_shapes *pcl_find_group_shapes(pcl_unit *unit, LLVMValueRef function) {
  return pcl_find_shapes(unit, function, &(pcl_tile){.width = 2, .columns = 1, .rows = 1, .stands_for_group = true});
}
