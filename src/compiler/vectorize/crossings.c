#include "src/compiler/vectorize/crossings.h"

// What recomputing a value may cost. Indices are worth much, since a saved one has lost its pattern.
enum { INDEX_COST = 1, OTHER_COST = 16, MAX_COST = 40 };

typedef struct value_info {
  pcl_crossing crossing;
  int cost;  // of having it after a barrier without saving it for each work-item
} value_info;

typedef struct finder {
  pcl_unit *unit;
  const pcl_flow *flow;
  int region_count;
  int *region_at;         // by node; 0 if none starts there
  LLVMValueRef *visited;  // by node, the last value found live at its start
  pcl_map infos;
} finder;

static bool holds_barrier(pcl_job *job, const pcl_flow *flow, int header) {
  PCL_EACH(inst, pcl_instructions_in(job, flow, header, flow->nodes[header].loop_end)) {
    if (pcl_is_barrier(inst)) return true;
  }
  return false;
}

void pcl_share_inductions(pcl_unit *unit) {
  const pcl_shapes *shapes = pcl_find_group_shapes(unit, unit->function);
  const pcl_flow *flow = &shapes->flow;
  // Inner loops first: their steps must be judged before an outer phi is replaced by something without a shape.
  for (int header = flow->count - 1; header >= 0; header--) {
    if (!pcl_is_header(flow, header) || !holds_barrier(unit->job, flow, header)) continue;
    pcl_values phis = {0};
    PCL_EACH_PHI(phi, flow->nodes[header].block) pcl_values_add(unit->job, &phis, phi);
    PCL_EACH(phi, phis) {
      const pcl_induction induction = pcl_find_induction(flow, header, phi);
      if (!induction.step || pcl_is_uniform(pcl_shape_of(shapes, phi))) continue;
      LLVMValueRef amount = LLVMGetOperand(induction.step, LLVMGetOperand(induction.step, 0) == phi);
      const bool keeps_width =
          LLVMTypeOf(amount) == (pcl_is_pointer(LLVMTypeOf(phi)) ? pcl_size_type(unit->job) : LLVMTypeOf(phi));
      if (keeps_width && pcl_is_uniform(pcl_shape_of(shapes, amount))) pcl_separate_counter(unit->job, phi, induction);
    }
  }
}

static bool *live_flags(const finder *f, value_info *info) {
  if (!info->crossing.is_live) info->crossing.is_live = PCL_NEW(f->unit->job, bool, (size_t)f->region_count);
  return info->crossing.is_live;
}

static void mark_live_at(finder *f, LLVMValueRef value, LLVMBasicBlockRef block) {
  const int node = pcl_node_of(f->flow, block);
  if (block == LLVMGetInstructionParent(value) || node == PCL_NO_NODE || f->visited[node] == value) return;
  f->visited[node] = value;
  if (f->region_at[node]) live_flags(f, pcl_map_get(&f->infos, value))[f->region_at[node]] = true;
  for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use; use = LLVMGetNextUse(use)) {
    mark_live_at(f, value, LLVMGetInstructionParent(LLVMGetUser(use)));
  }
}

static void mark_uses(finder *f, LLVMValueRef value) {
  PCL_EACH(user, pcl_users_of(f->unit->job, value)) {
    if (!LLVMIsAPHINode(user)) mark_live_at(f, value, LLVMGetInstructionParent(user));
    for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++) {
      if (LLVMGetIncomingValue(user, i) == value) mark_live_at(f, value, LLVMGetIncomingBlock(user, i));
    }
  }
}

static void choose_carriage(finder *f, const pcl_shapes *shapes, LLVMValueRef inst) {
  value_info *info = PCL_NEW(f->unit->job, value_info, 1);
  pcl_map_put(f->unit->job, &f->infos, inst, info);
  LLVMTypeRef type = LLVMTypeOf(inst);
  info->crossing.value = inst;
  info->cost = pcl_is_integer(type) || pcl_is_pointer(type) ? INDEX_COST : OTHER_COST;
  const bool is_slow = pcl_opcode(inst) == LLVMFDiv || (LLVMIsACallInst(inst) && info->cost == OTHER_COST);
  if (is_slow || !(pcl_is_pure(inst) || pcl_is_invariant_load(f->unit, inst))) info->cost = MAX_COST + 1;
  bool is_fixed = true;  // for the whole group
  for (int i = 0; info->cost <= MAX_COST && i < LLVMGetNumOperands(inst); i++) {
    const value_info *operand = pcl_map_get(&f->infos, LLVMGetOperand(inst, (unsigned)i));
    if (operand) info->cost += operand->cost;
    is_fixed &= !operand || operand->crossing.carriage == PCL_RECOMPUTED;
  }
  const bool may_share = shapes && pcl_is_uniform(pcl_shape_of(shapes, inst)) && LLVMTypeIsSized(type) &&
                         !LLVMGetNumContainedTypes(type) &&
                         LLVMABISizeOfType(f->unit->layout, type) <= sizeof(uint64_t);
  if (may_share && (info->cost > MAX_COST || !is_fixed)) {
    info->crossing.carriage = PCL_SHARED;
    info->cost = 0;
  } else if (info->cost > MAX_COST) {
    info->crossing.carriage = PCL_SAVED;
  }
}

// An operand's definition dominates its user's, so it cannot have changed between that and the barrier.
static void need_operands(finder *f, const value_info *info) {
  for (int i = 0; i < LLVMGetNumOperands(info->crossing.value); i++) {
    value_info *operand = pcl_map_get(&f->infos, LLVMGetOperand(info->crossing.value, (unsigned)i));
    for (int region = 0; operand && region < f->region_count; region++) {
      live_flags(f, operand)[region] |= info->crossing.is_live[region];
    }
  }
}

pcl_crossings pcl_find_crossings(pcl_unit *unit, const pcl_flow *flow, const pcl_shapes *shapes,
                                 const LLVMBasicBlockRef *starts, int region_count) {
  pcl_job *job = unit->job;
  finder f = {
      unit, flow, region_count, PCL_NEW(job, int, (size_t)flow->count), PCL_NEW(job, LLVMValueRef, (size_t)flow->count),
      {0}};
  for (int region = 1; region < region_count; region++) f.region_at[pcl_node_of(flow, starts[region])] = region;
  const pcl_values instructions = pcl_instructions_in(job, flow, 0, flow->count);
  PCL_EACH(inst, instructions) {
    choose_carriage(&f, shapes, inst);
    mark_uses(&f, inst);
  }
  for (size_t i = instructions.count; i--;) {
    const value_info *info = pcl_map_get(&f.infos, instructions.items[i]);
    if (info->crossing.is_live && info->crossing.carriage == PCL_RECOMPUTED) need_operands(&f, info);
  }
  pcl_crossings crossings = {PCL_NEW(job, pcl_crossing, instructions.count), 0};
  PCL_EACH(inst, instructions) {
    const value_info *info = pcl_map_get(&f.infos, inst);
    if (info->crossing.is_live) crossings.items[crossings.count++] = info->crossing;
  }
  return crossings;
}
