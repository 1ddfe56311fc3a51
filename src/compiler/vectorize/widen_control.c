// Follows the schedule. Phis and masks pass through variables, which LLVM turns back into registers.
#include <llvm-c/DebugInfo.h>

#include "src/compiler/vectorize/widen.h"

typedef struct node_state {
  LLVMBasicBlockRef block;
  LLVMValueRef *mask_variables;
  const LLVMValueRef *masks;  // as read at the node's start
  int assignments;            // to its mask so far
  LLVMValueRef *assigned;     // the last of those
} node_state;

typedef struct walk {
  pcl_widener w;
  const pcl_flow *flow;
  const pcl_step *steps;
  node_state *nodes;
  pcl_map phi_variables;
  LLVMBasicBlockRef done;
} walk;

static bool has_own_mask(const walk *k, int node) { return k->steps[node].mask_source == node; }

static bool is_by_register(const walk *k, LLVMValueRef phi) {
  return pcl_shape_of(k->w.shapes, phi)->kind != PCL_SHAPE_PATTERN;
}

static int variable_count(const walk *k, LLVMValueRef phi) {
  return pcl_rows_of(&k->w, phi) * (is_by_register(k, phi) ? k->w.tile->columns : 1);
}

static LLVMValueRef *make_variables(const walk *k, LLVMTypeRef type, int count) {
  LLVMValueRef *variables = PCL_NEW(k->w.job, LLVMValueRef, (size_t)count);
  for (int i = 0; i < count; i++) variables[i] = pcl_build_variable(k->w.job, type);
  return variables;
}

static void declare_node(walk *k, int node) {
  pcl_widener *w = &k->w;
  k->nodes[node].block = pcl_append_block(w->job, "node");
  if (has_own_mask(k, node)) {
    k->nodes[node].mask_variables = make_variables(k, LLVMTypeOf(pcl_mask_value(w, NULL)), pcl_register_count(w));
  }
  PCL_EACH_PHI(phi, k->flow->nodes[node].block) {
    LLVMTypeRef type = is_by_register(k, phi) ? pcl_wide_type(w, LLVMTypeOf(phi)) : LLVMTypeOf(phi);
    pcl_map_put(w->job, &k->phi_variables, phi, make_variables(k, type, variable_count(k, phi)));
  }
}

// No lane waits at the node yet. Clearing its phis too keeps old values from looking alive.
static void clear_node(walk *k, int node) {
  for (int i = 0; has_own_mask(k, node) && i < pcl_register_count(&k->w); i++) {
    LLVMValueRef variable = k->nodes[node].mask_variables[i];
    LLVMBuildStore(k->w.b, LLVMConstNull(LLVMGetAllocatedType(variable)), variable);
  }
  PCL_EACH_PHI(phi, k->flow->nodes[node].block) {
    const LLVMValueRef *variables = pcl_map_get(&k->phi_variables, phi);
    for (int i = 0; i < variable_count(k, phi); i++) {
      LLVMBuildStore(k->w.b, LLVMGetUndef(LLVMGetAllocatedType(variables[i])), variables[i]);
    }
  }
}

static void clear_children(walk *k, int node) {
  const pcl_node *nodes = k->flow->nodes;
  const int end = pcl_is_header(k->flow, node) ? nodes[node].loop_end : nodes[node].subtree_end;
  for (int child = node + 1; child < end; child = nodes[child].subtree_end) {
    clear_node(k, child);
    if (!pcl_is_header(k->flow, child)) continue;
    // What follows a loop collects lanes over all its iterations.
    for (int after = nodes[child].loop_end; after < nodes[child].subtree_end; after = nodes[after].subtree_end) {
      clear_node(k, after);
    }
  }
}

static void assign_phi(walk *k, LLVMValueRef phi, LLVMValueRef value, const LLVMValueRef *blend_masks) {
  pcl_widener *w = &k->w;
  const LLVMValueRef *variables = pcl_map_get(&k->phi_variables, phi);
  if (LLVMIsUndef(value) && blend_masks) return;
  if (!is_by_register(k, phi)) {
    for (int row = 0; row < pcl_rows_of(w, phi); row++)
      LLVMBuildStore(w->b, pcl_first_lane(w, value, row), variables[row]);
    return;
  }
  PCL_EACH_PLACE(at, w, pcl_rows_of(w, phi)) {
    const int i = pcl_register_index(w, at);
    LLVMValueRef lanes = pcl_register(w, value, at);
    if (blend_masks) lanes = pcl_blend(w, blend_masks[i], lanes, pcl_build_read(w->job, variables[i]));
    LLVMBuildStore(w->b, lanes, variables[i]);
  }
}

static void take_edge(walk *k, int from, int to, const LLVMValueRef *masks) {
  pcl_widener *w = &k->w;
  const bool others_wait = pcl_set_contains(k->steps[from].waiting, to);
  // Live lanes that go the other way may be assigned too, which is undone if they arrive. That saves a mask.
  PCL_EACH_PHI(phi, k->flow->nodes[to].block) {
    assign_phi(k, phi, pcl_incoming_from(phi, k->flow->nodes[from].block), others_wait ? w->masks : NULL);
  }
  if (!has_own_mask(k, to)) return;
  node_state *state = &k->nodes[to];
  state->assignments++;
  state->assigned = PCL_NEW(w->job, LLVMValueRef, (size_t)pcl_register_count(w));
  for (int i = 0; i < pcl_register_count(w); i++) {
    LLVMValueRef mask = masks ? masks[i] : NULL;
    if (others_wait) mask = pcl_mask_or(w, pcl_build_read(w->job, state->mask_variables[i]), mask);
    state->assigned[i] = pcl_mask_value(w, mask);
    LLVMBuildStore(w->b, state->assigned[i], state->mask_variables[i]);
  }
}

static const LLVMValueRef *edge_masks(walk *k, LLVMValueRef condition, bool when) {
  pcl_widener *w = &k->w;
  LLVMValueRef *masks = PCL_NEW(w->job, LLVMValueRef, (size_t)pcl_register_count(w));
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef lanes = pcl_register(w, condition, at);
    masks[pcl_register_index(w, at)] =
        pcl_mask_and(w, pcl_live_lanes(w, at, true), when ? lanes : LLVMBuildNot(w->b, lanes, ""));
  }
  return masks;
}

static void branch_apart(walk *k, int node, LLVMValueRef condition) {
  pcl_widener *w = &k->w;
  const int *successors = k->flow->nodes[node].successors;
  const int *next = k->steps[node].next;
  const LLVMValueRef *masks[] = {edge_masks(k, condition, true), edge_masks(k, condition, false)};
  for (int i = 0; i < 2; i++) take_edge(k, node, successors[i], masks[i]);
  if (next[0] == next[1]) {
    LLVMBuildBr(w->b, k->nodes[next[0]].block);
    return;
  }
  const int back = successors[1] <= node;
  LLVMBuildCondBr(w->b, pcl_any_lane(w, masks[back], pcl_register_count(w)), k->nodes[next[back]].block,
                  k->nodes[next[1 - back]].block);
}

static void branch_together(walk *k, int node, LLVMValueRef branch) {
  pcl_widener *w = &k->w;
  const pcl_node *n = &k->flow->nodes[node];
  LLVMBasicBlockRef edges[] = {LLVMGetInsertBlock(w->b), NULL};
  if (n->successor_count == 2) {
    for (int i = 0; i < 2; i++) edges[i] = pcl_append_block(w->job, "edge");
    LLVMBuildCondBr(w->b, pcl_first_lane(w, LLVMGetCondition(branch), 0), edges[0], edges[1]);
  }
  for (int i = 0; i < 2 && edges[i]; i++) {
    LLVMPositionBuilderAtEnd(w->b, edges[i]);
    take_edge(k, node, n->successors[i], w->masks);
    LLVMBuildBr(w->b, k->nodes[k->steps[node].next[i]].block);
  }
}

static void read_masks(walk *k, int node) {
  pcl_widener *w = &k->w;
  node_state *state = &k->nodes[node];
  const int source = k->steps[node].mask_source;
  if (source == PCL_NO_NODE) {
    w->masks = w->site->mask ? &w->site->mask : NULL;
    return;
  }
  if (source == node) {
    // A lone edge from the parent has already run, so its masks can be used as they are, and constants stay so.
    const pcl_node *parent = &k->flow->nodes[k->flow->nodes[node].parent];
    const bool is_direct =
        state->assignments == 1 && !pcl_is_header(k->flow, node) && k->steps[k->flow->nodes[node].parent].diverges &&
        (parent->successors[0] == node || parent->successors[1] == node) && !k->steps[node].is_divergent_join;
    LLVMValueRef *masks = is_direct ? state->assigned : PCL_NEW(w->job, LLVMValueRef, (size_t)pcl_register_count(w));
    for (int i = 0; !is_direct && i < pcl_register_count(w); i++)
      masks[i] = pcl_build_read(w->job, state->mask_variables[i]);
    state->masks = masks;
  }
  w->masks = k->nodes[source].masks;
}

static void read_phi(walk *k, LLVMValueRef phi) {
  pcl_wide *wide = pcl_wide_of(&k->w, phi);
  const LLVMValueRef *variables = pcl_map_get(&k->phi_variables, phi);
  LLVMValueRef *values = is_by_register(k, phi) ? wide->registers : wide->firsts;
  for (int i = 0; i < variable_count(k, phi); i++) values[i] = pcl_build_read(k->w.job, variables[i]);
}

static void widen_node(walk *k, int node, const pcl_map *hoisted) {
  pcl_widener *w = &k->w;
  LLVMPositionBuilderAtEnd(w->b, k->nodes[node].block);
  read_masks(k, node);
  if (k->steps[node].skip != PCL_NO_NODE) {
    LLVMBasicBlockRef live = pcl_append_block(w->job, "live");
    LLVMBuildCondBr(w->b, pcl_any_lane(w, w->masks, pcl_register_count(w)), live, k->nodes[k->steps[node].skip].block);
    LLVMPositionBuilderAtEnd(w->b, live);
  }
  clear_children(k, node);
  PCL_EACH_INSTRUCTION(inst, k->flow->nodes[node].block) {
    LLVMSetCurrentDebugLocation2(w->b, LLVMInstructionGetDebugLoc(inst));
    if (LLVMIsAPHINode(inst)) {
      read_phi(k, inst);
    } else if (LLVMIsAReturnInst(inst) || LLVMIsAUnreachableInst(inst)) {
      const pcl_node_set waiting = k->steps[node].waiting;
      LLVMBuildBr(w->b, waiting.count ? k->nodes[waiting.nodes[0]].block : k->done);
    } else if (LLVMIsABranchInst(inst) && k->steps[node].diverges) {
      branch_apart(k, node, LLVMGetCondition(inst));
    } else if (LLVMIsABranchInst(inst)) {
      branch_together(k, node, inst);
    } else if (!pcl_map_get(hoisted, inst)) {
      pcl_widen_instruction(w, inst);
    }
  }
  LLVMSetCurrentDebugLocation2(w->b, NULL);
}

void pcl_widen(const pcl_shapes *shapes, const pcl_tile_site *site) {
  pcl_job *job = shapes->unit->job;
  walk k = {.w = {job, job->builder, shapes->unit, shapes, &shapes->tile, site, .groups = pcl_group_accesses(shapes)},
            .flow = &shapes->flow,
            .steps = shapes->steps,
            .nodes = PCL_NEW(job, node_state, (size_t)shapes->flow.count)};
  for (unsigned i = 0; i < LLVMCountParams(shapes->function); i++) {
    pcl_wide_of(&k.w, LLVMGetParam(shapes->function, i))->firsts[0] = site->parameters[i];
  }
  pcl_map hoisted = {0};
  PCL_EACH(inst, shapes->hoisted) {
    pcl_widen_instruction(&k.w, inst);
    pcl_map_put(job, &hoisted, inst, inst);
  }
  for (int node = 0; node < k.flow->count; node++) declare_node(&k, node);
  k.done = pcl_append_block(job, "tile_done");
  LLVMBuildBr(job->builder, k.nodes[0].block);
  for (int node = 0; node < k.flow->count; node++) widen_node(&k, node, &hoisted);
  LLVMPositionBuilderAtEnd(job->builder, k.done);
}
