#include "src/compiler/vectorize/regions.h"

#include "src/compiler/vectorize/crossings.h"
#include "src/compiler/vectorize/shared_tails.h"

typedef struct splitter {
  pcl_unit *unit;
  pcl_job *job;
  pcl_flow flow;
  pcl_regions result;
  LLVMBasicBlockRef *starts;  // by region
  pcl_map region_after;       // from a barrier's block to its entry in `starts`
  pcl_crossings crossings;
  pcl_map crossing_of;
  uint64_t *slots;  // by crossing, the offset in shared or scratch memory
  // Where work-items may part ways at barriers, each remembers the region that it waits for.
  bool tracks_items;
  uint64_t waiting_slot;
} splitter;

// The copy of the kernel's blocks that makes one region.
typedef struct copier {
  splitter *s;
  int region;
  LLVMValueRef function, item;
  pcl_map copies;
  LLVMValueRef *variables;  // by crossing
  bool *is_defined;         // by crossing: whether the region may give it a new value
} copier;

bool pcl_has_barrier(const pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (pcl_is_barrier(inst)) return true;
  }
  return false;
}

pcl_regions pcl_whole_region(pcl_unit *unit) {
  pcl_region *region = PCL_NEW(unit->job, pcl_region, 1);
  *region = (pcl_region){unit->function, .leads_to = PCL_NEW(unit->job, bool, 1)};
  return (pcl_regions){.regions = region, .count = 1};
}

// Afterwards each barrier ends a block, whose one successor starts a region.
static void cut_blocks(splitter *s) {
  pcl_values barriers = {0};
  const pcl_flow flow = pcl_analyse_flow(s->job, s->unit->function);
  PCL_EACH(inst, pcl_instructions_in(s->job, &flow, 0, flow.count)) {
    if (pcl_is_barrier(inst)) pcl_values_add(s->job, &barriers, inst);
  }
  PCL_EACH(barrier, barriers) {
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(barrier);
    pcl_split_before(s->job, LLVMGetNextInstruction(barrier));
    LLVMBuildBr(s->job->builder, rest);
  }
  s->starts = PCL_NEW(s->job, LLVMBasicBlockRef, barriers.count + 1);
  s->result.regions = PCL_NEW(s->job, pcl_region, barriers.count + 1);
  s->starts[s->result.count++] = LLVMGetEntryBasicBlock(s->unit->function);
  PCL_EACH(barrier, barriers) {
    s->result.regions[s->result.count].follows_yield = pcl_is_barrier_of(barrier, PCL_YIELD);
    s->starts[s->result.count] = LLVMGetSuccessor(LLVMGetNextInstruction(barrier), 0);
    pcl_map_put(s->job, &s->region_after, LLVMGetInstructionParent(barrier), &s->starts[s->result.count++]);
  }
}

// 0 if the block does not end at a barrier.
static int region_after(const splitter *s, LLVMBasicBlockRef block) {
  const LLVMBasicBlockRef *start = pcl_map_get(&s->region_after, block);
  return start ? (int)(start - s->starts) : 0;
}

static LLVMTypeRef stored_type(const splitter *s, LLVMTypeRef type) {
  return pcl_is_integer(type) && LLVMGetIntTypeWidth(type) == 1 ? LLVMInt8TypeInContext(s->job->context) : type;
}

static uint64_t reserve_for_items(splitter *s, LLVMTypeRef type) {
  return pcl_reserve_scratch(s->unit, LLVMABISizeOfType(s->unit->layout, type) * pcl_max_group_items(s->unit), 0);
}

static void assign_slots(splitter *s) {
  for (int i = 0; i < PCL_FIRST_VALUE_SLOT; i++) pcl_values_add(s->job, &s->result.shared, pcl_i32(s->job, 0));
  s->slots = PCL_NEW(s->job, uint64_t, (size_t)s->crossings.count);
  for (int i = 0; i < s->crossings.count; i++) {
    pcl_crossing *crossing = &s->crossings.items[i];
    LLVMTypeRef type = stored_type(s, LLVMTypeOf(crossing->value));
    pcl_map_put(s->job, &s->crossing_of, crossing->value, crossing);
    if (crossing->carriage == PCL_SAVED) s->slots[i] = reserve_for_items(s, type);
    if (crossing->carriage != PCL_SHARED) continue;
    s->slots[i] = s->result.shared.count * PCL_SHARED_SLOT_SIZE;
    pcl_values_add(s->job, &s->result.shared, LLVMConstNull(type));
  }
  if (s->tracks_items) s->waiting_slot = reserve_for_items(s, LLVMInt32TypeInContext(s->job->context));
}

static LLVMValueRef item_address(const copier *c, uint64_t slot, LLVMTypeRef type) {
  LLVMValueRef item = c->item;
  LLVMValueRef element =
      LLVMBuildGEP2(c->s->job->builder, type, LLVMGetParam(c->function, PCL_SCRATCH_PARAMETER), &item, 1, "");
  return pcl_build_constant_offset(c->s->job, element, (int64_t)slot);
}

static LLVMValueRef slot_address(const copier *c, int crossing, unsigned shared_parameter) {
  const splitter *s = c->s;
  const pcl_crossing *item = &s->crossings.items[crossing];
  if (item->carriage == PCL_SAVED) return item_address(c, s->slots[crossing], stored_type(s, LLVMTypeOf(item->value)));
  return pcl_build_constant_offset(s->job, LLVMGetParam(c->function, shared_parameter), (int64_t)s->slots[crossing]);
}

static LLVMValueRef variable_of(const copier *c, LLVMValueRef value) {
  const pcl_crossing *crossing = pcl_map_get(&c->s->crossing_of, value);
  if (!crossing) return NULL;
  LLVMValueRef *variable = &c->variables[crossing - c->s->crossings.items];
  if (!*variable) *variable = pcl_build_variable(c->s->job, LLVMTypeOf(value));
  return *variable;
}

static LLVMValueRef copy_of(const copier *c, LLVMValueRef value) {
  LLVMValueRef variable = variable_of(c, value);
  if (variable) return pcl_build_read(c->s->job, variable);
  LLVMValueRef copy = pcl_map_get(&c->copies, value);
  return copy ? copy : value;
}

static LLVMValueRef copy_instruction(const copier *c, LLVMValueRef inst) {
  LLVMValueRef copy = LLVMInstructionClone(inst);
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++)
    LLVMSetOperand(copy, i, copy_of(c, LLVMGetOperand(inst, i)));
  pcl_insert(c->s->job, copy);
  return copy;
}

static void restore(const copier *c) {
  const splitter *s = c->s;
  LLVMBuilderRef b = s->job->builder;
  for (int i = 0; i < s->crossings.count; i++) {
    const pcl_crossing *crossing = &s->crossings.items[i];
    if (!crossing->is_live[c->region]) continue;
    LLVMTypeRef type = LLVMTypeOf(crossing->value);
    LLVMValueRef value = crossing->carriage == PCL_RECOMPUTED
                             ? copy_instruction(c, crossing->value)
                             : LLVMBuildLoad2(b, stored_type(s, type), slot_address(c, i, PCL_SHARED_IN_PARAMETER), "");
    if (LLVMTypeOf(value) != type) value = LLVMBuildTrunc(b, value, type, "");
    LLVMBuildStore(b, value, variable_of(c, crossing->value));
  }
}

static void leave_for(const copier *c, int next) {
  const splitter *s = c->s;
  LLVMBuilderRef b = s->job->builder;
  for (int i = 0; next && i < s->crossings.count; i++) {
    const pcl_crossing *crossing = &s->crossings.items[i];
    if (!crossing->is_live[next] || !c->is_defined[i] || crossing->carriage == PCL_RECOMPUTED) continue;
    LLVMValueRef value = copy_of(c, crossing->value);
    LLVMTypeRef type = stored_type(s, LLVMTypeOf(value));
    LLVMBuildStore(b, type == LLVMTypeOf(value) ? value : LLVMBuildZExt(b, value, type, ""),
                   slot_address(c, i, PCL_SHARED_OUT_PARAMETER));
  }
  LLVMValueRef number = pcl_i32(s->job, next);
  const int slot = s->result.regions[next].follows_yield ? PCL_YIELDED_SLOT : PCL_NEXT_REGION_SLOT;
  if (next)
    LLVMBuildStore(b, number, pcl_build_shared_slot(s->job, LLVMGetParam(c->function, PCL_SHARED_OUT_PARAMETER), slot));
  if (s->tracks_items) LLVMBuildStore(b, number, item_address(c, s->waiting_slot, LLVMTypeOf(number)));
  s->result.regions[c->region].leads_to[next] = true;
  LLVMBuildRetVoid(b);
}

static LLVMBasicBlockRef block_copy(const copier *c, LLVMBasicBlockRef block) {
  LLVMValueRef copy = pcl_map_get(&c->copies, LLVMBasicBlockAsValue(block));
  return copy ? LLVMValueAsBasicBlock(copy) : NULL;
}

static void declare_blocks(copier *c, LLVMBasicBlockRef block) {
  splitter *s = c->s;
  if (block_copy(c, block)) return;
  pcl_map_put(s->job, &c->copies, LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(pcl_append_block(s->job, "")));
  PCL_EACH_INSTRUCTION(inst, block) {
    const pcl_crossing *crossing = pcl_map_get(&s->crossing_of, inst);
    if (crossing) c->is_defined[crossing - s->crossings.items] = true;
  }
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
  for (unsigned i = 0; !region_after(s, block) && i < LLVMGetNumSuccessors(terminator); i++) {
    declare_blocks(c, LLVMGetSuccessor(terminator, i));
  }
}

static void copy_block(copier *c, LLVMBasicBlockRef block) {
  pcl_job *job = c->s->job;
  LLVMPositionBuilderAtEnd(job->builder, block_copy(c, block));
  PCL_EACH_PHI(phi, block) pcl_map_put(job, &c->copies, phi, LLVMBuildPhi(job->builder, LLVMTypeOf(phi), ""));
  PCL_EACH_INSTRUCTION(inst, block) {
    if (pcl_is_barrier(inst) || LLVMIsAReturnInst(inst)) {
      leave_for(c, region_after(c->s, block));
      return;
    }
    if (!LLVMIsAPHINode(inst)) pcl_map_put(job, &c->copies, inst, copy_instruction(c, inst));
    if (variable_of(c, inst)) LLVMBuildStore(job->builder, pcl_map_get(&c->copies, inst), variable_of(c, inst));
  }
}

static void connect_phis(const copier *c, LLVMBasicBlockRef block) {
  PCL_EACH_PHI(phi, block) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
      LLVMBasicBlockRef from = block_copy(c, LLVMGetIncomingBlock(phi, i));
      if (!from) continue;
      LLVMPositionBuilderBefore(c->s->job->builder, LLVMGetBasicBlockTerminator(from));
      LLVMValueRef value = copy_of(c, LLVMGetIncomingValue(phi, i));
      LLVMAddIncoming(pcl_map_get(&c->copies, phi), &value, &from, 1);
    }
  }
}

static void declare_function(copier *c) {
  const splitter *s = c->s;
  c->function = pcl_begin_like_kernel(s->unit);
  for (unsigned i = 0; i < LLVMCountParams(c->function); i++)
    pcl_map_put(s->job, &c->copies, LLVMGetParam(s->unit->function, i), LLVMGetParam(c->function, i));
  c->item = pcl_build_item_index(s->unit, LLVMGetParam(c->function, PCL_BLOCK_PARAMETER));
}

static void admit_waiting_items(const copier *c) {
  pcl_job *job = c->s->job;
  LLVMValueRef number = pcl_i32(job, c->region);
  LLVMValueRef awaited =
      LLVMBuildLoad2(job->builder, LLVMTypeOf(number), item_address(c, c->s->waiting_slot, LLVMTypeOf(number)), "");
  LLVMBasicBlockRef resume = pcl_append_block(job, "resume");
  LLVMBasicBlockRef pass = pcl_append_block(job, "pass");
  LLVMBuildCondBr(job->builder, LLVMBuildICmp(job->builder, LLVMIntEQ, awaited, number, ""), resume, pass);
  LLVMPositionBuilderAtEnd(job->builder, pass);
  LLVMBuildRetVoid(job->builder);
  LLVMPositionBuilderAtEnd(job->builder, resume);
}

static void copy_region(splitter *s, int region) {
  pcl_job *job = s->job;
  copier c = {s, region, .variables = PCL_NEW(job, LLVMValueRef, (size_t)s->crossings.count),
              .is_defined = PCL_NEW(job, bool, (size_t)s->crossings.count)};
  declare_function(&c);
  s->result.regions[region].function = c.function;
  s->result.regions[region].leads_to = PCL_NEW(job, bool, (size_t)s->result.count);
  if (region && s->tracks_items) admit_waiting_items(&c);
  restore(&c);
  declare_blocks(&c, s->starts[region]);
  LLVMBuildBr(job->builder, block_copy(&c, s->starts[region]));
  for (const pcl_node *node = s->flow.nodes; node < s->flow.nodes + s->flow.count; node++) {
    if (block_copy(&c, node->block)) copy_block(&c, node->block);
  }
  for (const pcl_node *node = s->flow.nodes; node < s->flow.nodes + s->flow.count; node++) {
    if (block_copy(&c, node->block)) connect_phis(&c, node->block);
  }
  pcl_run_passes(s->unit, c.function, "mem2reg,early-cse,simplifycfg,adce");
}

pcl_regions pcl_split_at_barriers(pcl_unit *unit, bool may_analyse) {
  splitter s = {.unit = unit, .job = unit->job, .tracks_items = !may_analyse};
  if (may_analyse) {
    pcl_cut_shared_tails(unit);
    pcl_share_inductions(unit);
  }
  cut_blocks(&s);
  const pcl_shapes *shapes = may_analyse ? pcl_find_group_shapes(unit, unit->function) : NULL;
  s.flow = shapes ? shapes->flow : pcl_analyse_flow(s.job, unit->function);
  for (int region = 1; shapes && region < s.result.count; region++) {
    s.tracks_items |= shapes->steps[pcl_node_of(&s.flow, s.starts[region])].waiting.count > 0;
  }
  s.crossings = pcl_find_crossings(unit, &s.flow, shapes, s.starts, s.result.count);
  assign_slots(&s);

  for (int region = 0; region < s.result.count; region++) copy_region(&s, region);
  return s.result;
}
