// A thread runs its work-items in step, an instruction at a time, and does only once what they share. At a branch on
// which they disagree, each goes on alone in turn, through its own copy of the detour. Values pass between blocks in
// variables, which mem2reg removes.
#include "src/compiler/passes/primitives.h"
#include "src/compiler/targets/ptx/thread_ids.h"
#include "src/compiler/targets/ptx/variation.h"

enum { IN_STEP = -1, MAX_PREDICATED_SIZE = 16 };

// For each work-item, made on demand.
typedef struct value_copies {
  LLVMValueRef *latest;     // as of the block being built; of a source or an alloca, for good
  LLVMValueRef *variables;  // of a value that other blocks use
  LLVMValueRef *arrivals;   // of a phi: where its predecessors leave its next value
} value_copies;

typedef struct coarsening {
  pcl_unit *unit;
  pcl_job *job;
  pcl_variation variation;
  int count;  // of work-items
  pcl_map copies;
  LLVMBasicBlockRef start;     // holds the sources and the allocas
  LLVMBasicBlockRef *in_step;  // for each node, and for the end
} coarsening;

// A way through the kernel: that of all work-items in step, or of one through a detour.
typedef struct path {
  int item;
  LLVMBasicBlockRef *blocks;  // for each node, and for the end
} path;

static value_copies *copies_of(coarsening *c, LLVMValueRef value) {
  value_copies *copies = pcl_map_get(&c->copies, value);
  if (copies) return copies;
  const size_t count = (size_t)c->count;
  LLVMValueRef *all = PCL_NEW(c->job, LLVMValueRef, 3 * count);
  copies = PCL_NEW(c->job, value_copies, 1);
  *copies = (value_copies){all, all + count, all + 2 * count};
  pcl_map_put(c->job, &c->copies, value, copies);
  return copies;
}

static LLVMValueRef variable_in(coarsening *c, LLVMValueRef *slot, LLVMValueRef value) {
  if (!*slot) *slot = pcl_build_variable(c->job, LLVMTypeOf(value));
  return *slot;
}

static LLVMValueRef build_copy(coarsening *c, LLVMValueRef inst) {
  LLVMValueRef copy = LLVMInstructionClone(inst);
  LLVMInsertIntoBuilder(c->job->builder, copy);
  return copy;
}

static bool lasts(LLVMValueRef value) { return pcl_is_source(value) || LLVMIsAAllocaInst(value); }

// The first of the work-items that share the value with `item`.
static int first_sharer(const coarsening *c, LLVMValueRef value, int item) {
  return item & (int)pcl_variation_of(&c->variation, value);
}

static LLVMValueRef lasting_value(coarsening *c, LLVMValueRef value, int item) {
  item = first_sharer(c, value, item);
  LLVMValueRef *copy = &copies_of(c, value)->latest[item];
  if (*copy) return *copy;
  LLVMBasicBlockRef current = LLVMGetInsertBlock(c->job->builder);
  LLVMPositionBuilderBefore(c->job->builder, LLVMGetBasicBlockTerminator(c->start));
  *copy =
      LLVMIsAAllocaInst(value) ? build_copy(c, value) : pcl_build_source_for(c->unit, c->variation.form, value, item);
  LLVMPositionBuilderAtEnd(c->job->builder, current);
  return *copy;
}

// What `value` is for a work-item, in the copy of `block` that is being built.
static LLVMValueRef value_for(coarsening *c, const path *p, LLVMBasicBlockRef block, LLVMValueRef value, int item) {
  if (lasts(value)) return lasting_value(c, value, item);
  if (!LLVMIsAInstruction(value)) return value;
  if (p->item == IN_STEP) item = first_sharer(c, value, item);
  value_copies *copies = copies_of(c, value);
  if (LLVMGetInstructionParent(value) == block) return copies->latest[item];
  return pcl_build_read(c->job, variable_in(c, &copies->variables[item], value));
}

static bool is_used_elsewhere(LLVMValueRef inst) {
  for (LLVMUseRef use = LLVMGetFirstUse(inst); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAPHINode(user) || LLVMGetInstructionParent(user) != LLVMGetInstructionParent(inst)) return true;
  }
  return false;
}

static LLVMValueRef build_for_item(coarsening *c, const path *p, LLVMValueRef inst, int item) {
  if (LLVMIsAPHINode(inst)) return pcl_build_read(c->job, variable_in(c, &copies_of(c, inst)->arrivals[item], inst));
  LLVMValueRef copy = LLVMInstructionClone(inst);
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++)
    LLVMSetOperand(copy, i, value_for(c, p, LLVMGetInstructionParent(inst), LLVMGetOperand(inst, i), item));
  LLVMInsertIntoBuilder(c->job->builder, copy);
  return copy;
}

static bool is_on(const path *p, int item) { return p->item == IN_STEP || p->item == item; }

static void build_instruction(coarsening *c, const path *p, LLVMValueRef inst) {
  const bool is_lane_barrier = pcl_is_barrier_of(inst, PCL_SUB_GROUP_BARRIER);
  if (is_lane_barrier || pcl_is_barrier(inst)) {
    pcl_build_barrier(c->unit, is_lane_barrier ? PCL_SUB_GROUP_BARRIER : PCL_GROUP_BARRIER);
    return;
  }
  value_copies *copies = copies_of(c, inst);
  const bool is_kept = is_used_elsewhere(inst);
  for (int item = 0; item < c->count; item++) {
    if (!is_on(p, item)) continue;
    const int first = p->item == IN_STEP ? first_sharer(c, inst, item) : item;
    copies->latest[item] = first == item ? build_for_item(c, p, inst, item) : copies->latest[first];
    if (is_kept) LLVMBuildStore(c->job->builder, copies->latest[item], variable_in(c, &copies->variables[item], inst));
  }
}

static void build_arrivals(coarsening *c, const path *p, const pcl_node *node) {
  for (int s = 0; s < node->successor_count; s++) {
    PCL_EACH_PHI(phi, c->variation.flow.nodes[node->successors[s]].block) {
      for (int item = 0; item < c->count; item++) {
        if (!is_on(p, item)) continue;
        LLVMValueRef value = value_for(c, p, node->block, pcl_incoming_from(phi, node->block), item);
        LLVMBuildStore(c->job->builder, value, variable_in(c, &copies_of(c, phi)->arrivals[item], phi));
      }
    }
  }
}

// NULL if the node has no choice.
static LLVMValueRef build_condition(coarsening *c, const path *p, const pcl_node *node, int item) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(node->block);
  const bool is_switch = LLVMIsASwitchInst(branch);
  if (!is_switch && node->successor_count < 2) return NULL;
  return value_for(c, p, node->block, is_switch ? LLVMGetOperand(branch, 0) : LLVMGetCondition(branch), item);
}

static void build_branch(coarsening *c, const path *p, const pcl_node *node, LLVMValueRef condition) {
  if (!node->successor_count) {
    LLVMBuildBr(c->job->builder, p->blocks[c->variation.flow.count]);
    return;
  }
  LLVMValueRef branch = build_copy(c, LLVMGetBasicBlockTerminator(node->block));
  if (LLVMIsASwitchInst(branch)) {
    LLVMSetOperand(branch, 0, condition);
  } else if (condition) {
    LLVMSetCondition(branch, condition);
  }
  for (int s = 0; s < node->successor_count; s++) LLVMSetSuccessor(branch, (unsigned)s, p->blocks[node->successors[s]]);
}

static void build_body(coarsening *c, const path *p, int n) {
  const pcl_node *node = &c->variation.flow.nodes[n];
  LLVMPositionBuilderAtEnd(c->job->builder, p->blocks[n]);
  PCL_EACH_INSTRUCTION(inst, node->block) {
    if (!lasts(inst) && !LLVMIsATerminatorInst(inst)) build_instruction(c, p, inst);
  }
  build_arrivals(c, p, node);
}

// Takes one work-item from the branch at `from` to the join, and leaves the builder where the next one starts.
static void build_detour(coarsening *c, int from, int item, LLVMValueRef condition) {
  const pcl_flow *flow = &c->variation.flow;
  const pcl_detour *detour = &c->variation.detours[from];
  const path p = {item, PCL_NEW(c->job, LLVMBasicBlockRef, (size_t)flow->count + 1)};
  for (int n = 0; n < flow->count; n++) p.blocks[n] = detour->contains[n] ? pcl_append_block(c->job, "alone") : NULL;
  p.blocks[detour->join] = pcl_append_block(c->job, "next_item");
  build_branch(c, &p, &flow->nodes[from], condition);
  for (int n = 0; n < flow->count; n++) {
    if (!detour->contains[n]) continue;
    build_body(c, &p, n);
    build_branch(c, &p, &flow->nodes[n], build_condition(c, &p, &flow->nodes[n], item));
  }
  LLVMPositionBuilderAtEnd(c->job->builder, p.blocks[detour->join]);
}

// Work-items that are far apart seldom agree, and the card runs a short detour without a branch.
static bool is_worth_a_vote(const coarsening *c, const pcl_detour *detour) {
  return !c->variation.form->is_strided || detour->has_loop || detour->size > MAX_PREDICATED_SIZE;
}

static void build_node_in_step(coarsening *c, int n) {
  LLVMBuilderRef b = c->job->builder;
  const path p = {IN_STEP, c->in_step};
  const pcl_node *node = &c->variation.flow.nodes[n];
  const pcl_detour *detour = &c->variation.detours[n];
  build_body(c, &p, n);
  if (!detour->contains) {
    build_branch(c, &p, node, build_condition(c, &p, node, 0));
    return;
  }
  LLVMValueRef *conditions = PCL_NEW(c->job, LLVMValueRef, (size_t)c->count);
  LLVMValueRef agree = LLVMConstAllOnes(LLVMInt1TypeInContext(c->job->context));
  for (int item = 0; item < c->count; item++) {
    conditions[item] = build_condition(c, &p, node, item);
    agree = LLVMBuildAnd(b, agree, LLVMBuildICmp(b, LLVMIntEQ, conditions[item], conditions[0], ""), "");
  }
  if (is_worth_a_vote(c, detour)) {
    LLVMBasicBlockRef together = pcl_append_block(c->job, "together"), apart = pcl_append_block(c->job, "apart");
    pcl_build_likely_branch(c->job, agree, together, apart);
    LLVMPositionBuilderAtEnd(b, together);
    build_branch(c, &p, node, conditions[0]);
    LLVMPositionBuilderAtEnd(b, apart);
  }
  for (int item = 0; item < c->count; item++) build_detour(c, n, item, conditions[item]);
  LLVMBuildBr(b, c->in_step[detour->join]);
}

// Buffers are all in global memory, `constant` ones too.
static LLVMValueRef declare_thread(const pcl_unit *unit) {
  pcl_job *job = unit->job;
  const unsigned count = LLVMCountParams(unit->function);
  LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, count);
  LLVMGetParamTypes(LLVMGlobalGetValueType(unit->function), types);
  for (unsigned i = 0; i < count; i++) {
    if (LLVMGetPointerAddressSpace(types[i]) == PCL_CONSTANT_SPACE)
      types[i] = LLVMPointerTypeInContext(job->context, PCL_GLOBAL_SPACE);
  }
  LLVMValueRef thread =
      LLVMAddFunction(unit->module, "thread", LLVMFunctionType(LLVMVoidTypeInContext(job->context), types, count, 0));
  pcl_add_attributes(job, thread, LLVMAttributeFunctionIndex, "convergent nounwind alwaysinline");
  for (unsigned i = 0; i < count; i++) {
    if (pcl_has_attribute(unit->function, i + 1, "noalias")) pcl_add_attributes(job, thread, i + 1, "noalias");
    pcl_add_attribute(job, thread, i + 1, "align",
                      i < PCL_FIRST_MEMORY_PARAMETER ? sizeof(uint64_t) : PCL_MAX_ALIGNMENT);
  }
  pcl_add_attribute(job, thread, PCL_BLOCK_PARAMETER + 1, "dereferenceable", unit->kernel->block_size);
  return thread;
}

void pcl_coarsen(pcl_unit *unit, const pcl_ptx_form *form) {
  pcl_job *job = unit->job;
  coarsening c = {.unit = unit, .job = job, .count = pcl_items_per_thread(form)};
  if (!pcl_find_variation(unit, form, &c.variation)) pcl_job_fail(job, "internal: a form does not suit its kernel");
  LLVMValueRef scalar = unit->function;
  unit->function = declare_thread(unit);
  c.start = LLVMAppendBasicBlockInContext(job->context, unit->function, "");
  LLVMPositionBuilderAtEnd(job->builder, c.start);
  const int end = c.variation.flow.count;
  c.in_step = PCL_NEW(job, LLVMBasicBlockRef, (size_t)end + 1);
  for (int n = 0; n <= end; n++) c.in_step[n] = pcl_append_block(job, "in_step");
  LLVMBuildBr(job->builder, c.in_step[0]);
  for (int n = 0; n < end; n++) build_node_in_step(&c, n);
  LLVMPositionBuilderAtEnd(job->builder, c.in_step[end]);
  LLVMBuildRetVoid(job->builder);
  LLVMDeleteFunction(scalar);
}
