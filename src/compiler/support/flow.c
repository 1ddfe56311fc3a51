#include "src/compiler/support/flow.h"

typedef struct edge {
  struct vertex *from;
  struct edge *next;
} edge;

typedef struct vertex {
  LLVMBasicBlockRef block;
  int finish;  // in a depth-first search: a dominator finishes later
  int node;
  edge *predecessors;
  struct vertex *earlier;  // the vertex that finished just before
  struct vertex *dominator, *loop, *outer_loop;
  struct vertex *first_child, *next_sibling;
} vertex;

typedef struct graph {
  pcl_job *job;
  pcl_map by_block;
  vertex *last;  // the entry; `earlier` leads on in reverse postorder
  int count;
} graph;

static vertex *search(graph *g, LLVMBasicBlockRef block) {
  vertex *v = pcl_map_get(&g->by_block, block);
  if (v) return v;
  v = PCL_NEW(g->job, vertex, 1);
  v->block = block;
  pcl_map_put(g->job, &g->by_block, block, v);
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
  for (unsigned i = LLVMGetNumSuccessors(terminator); i--;) {
    vertex *to = search(g, LLVMGetSuccessor(terminator, i));
    edge *e = PCL_NEW(g->job, edge, 1);
    *e = (edge){v, to->predecessors};
    to->predecessors = e;
  }
  v->finish = g->count++;
  v->earlier = g->last;
  g->last = v;
  return v;
}

static vertex *common_dominator(vertex *a, vertex *b) {
  while (a != b) {
    if (a->finish < b->finish) {
      a = a->dominator;
    } else {
      b = b->dominator;
    }
  }
  return a;
}

// The iteration of Cooper, Harvey and Kennedy.
static void find_dominators(vertex *entry) {
  entry->dominator = entry;
  for (bool changed = true; changed;) {
    changed = false;
    for (vertex *v = entry->earlier; v; v = v->earlier) {
      vertex *dominator = NULL;
      for (const edge *e = v->predecessors; e; e = e->next) {
        if (e->from->dominator) dominator = dominator ? common_dominator(dominator, e->from) : e->from;
      }
      changed |= dominator != v->dominator;
      v->dominator = dominator;
    }
  }
}

static void claim_for_loop(vertex *header, vertex *v) {
  if (v->loop) {
    v = v->loop;
    while (v->outer_loop) v = v->outer_loop;
    if (v == header) return;
    v->outer_loop = header;
  } else {
    v->loop = header;
  }
  for (const edge *e = v->predecessors; e; e = e->next) claim_for_loop(header, e->from);
}

// Returns whether `v` is entered backwards only from what it dominates. Inner loops come first.
static bool find_loop(vertex *v) {
  bool is_reducible = true;
  for (const edge *e = v->predecessors; e; e = e->next) {
    if (e->from->finish > v->finish) continue;
    if (common_dominator(e->from, v) != v) {
      is_reducible = false;
      continue;
    }
    v->loop = v;
    claim_for_loop(v, e->from);
  }
  return is_reducible;
}

static bool is_inside(const vertex *header, const vertex *v) {
  const vertex *loop = v->loop;
  while (loop && loop != header) loop = loop->outer_loop;
  return loop;
}

static void hang_in_tree(vertex *v) {
  vertex *parent = v->dominator;
  for (vertex *loop = parent->loop; loop && !is_inside(loop, v); loop = loop->outer_loop) parent = loop;
  v->next_sibling = parent->first_child;
  parent->first_child = v;
}

static void place(pcl_flow *flow, vertex *v, int parent) {
  v->node = flow->count++;
  pcl_node *node = &flow->nodes[v->node];
  *node = (pcl_node){.block = v->block,
                     .parent = parent,
                     .loop = v->loop ? v->loop->node : PCL_NO_NODE,
                     .outer_loop = v->outer_loop ? v->outer_loop->node : PCL_NO_NODE};
  if (v->loop == v) {
    for (vertex *child = v->first_child; child; child = child->next_sibling) {
      if (is_inside(v, child)) place(flow, child, v->node);
    }
    node->loop_end = flow->count;
  }
  for (vertex *child = v->first_child; child; child = child->next_sibling) {
    if (!child->node) place(flow, child, v->node);
  }
  node->subtree_end = flow->count;
}

pcl_flow pcl_analyse_flow(pcl_job *job, LLVMValueRef function) {
  graph g = {.job = job};
  vertex *entry = search(&g, LLVMGetEntryBasicBlock(function));
  find_dominators(entry);
  vertex **postorder = PCL_NEW(job, vertex *, (size_t)g.count);
  for (vertex *v = entry; v; v = v->earlier) postorder[v->finish] = v;

  pcl_flow flow = {.nodes = PCL_NEW(job, pcl_node, (size_t)g.count), .is_reducible = true};
  for (int i = 0; i < g.count; i++) flow.is_reducible &= find_loop(postorder[i]);
  for (int i = 0; i < g.count - 1; i++) hang_in_tree(postorder[i]);
  place(&flow, entry, PCL_NO_NODE);

  for (int i = 0; i < flow.count; i++) pcl_map_put(job, &flow.by_block, flow.nodes[i].block, &flow.nodes[i]);
  for (pcl_node *node = flow.nodes; node < flow.nodes + flow.count; node++) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(node->block);
    node->successor_count = (int)LLVMGetNumSuccessors(terminator);
    node->successors = PCL_NEW(job, int, (size_t)node->successor_count);
    for (int i = 0; i < node->successor_count; i++) {
      node->successors[i] = pcl_node_of(&flow, LLVMGetSuccessor(terminator, (unsigned)i));
    }
  }
  return flow;
}

int pcl_node_of(const pcl_flow *flow, LLVMBasicBlockRef block) {
  const pcl_node *node = pcl_map_get(&flow->by_block, block);
  return node ? (int)(node - flow->nodes) : PCL_NO_NODE;
}

bool pcl_loop_defines(const pcl_flow *flow, int header, LLVMValueRef value) {
  return LLVMIsAInstruction(value) &&
         pcl_loop_contains(flow, header, pcl_node_of(flow, LLVMGetInstructionParent(value)));
}

int pcl_loop_depth(const pcl_flow *flow, int node) {
  int depth = 0;
  for (int loop = flow->nodes[node].loop; loop != PCL_NO_NODE; loop = flow->nodes[loop].outer_loop) depth++;
  return depth;
}

pcl_values pcl_instructions_in(pcl_job *job, const pcl_flow *flow, int first, int end) {
  pcl_values all = {0};
  for (int node = first; node < end; node++) {
    PCL_EACH_INSTRUCTION(inst, flow->nodes[node].block) pcl_values_add(job, &all, inst);
  }
  return all;
}

pcl_induction pcl_find_induction(const pcl_flow *flow, int header, LLVMValueRef phi) {
  if (LLVMCountIncoming(phi) != 2) return (pcl_induction){0};
  const unsigned back = pcl_loop_contains(flow, header, pcl_node_of(flow, LLVMGetIncomingBlock(phi, 1)));
  LLVMValueRef step = LLVMGetIncomingValue(phi, back);
  const LLVMOpcode op = pcl_opcode(step);
  if ((op != LLVMAdd && op != LLVMGetElementPtr) || LLVMGetNumOperands(step) != 2) return (pcl_induction){0};
  const unsigned amount = LLVMGetOperand(step, 0) == phi;
  if (LLVMGetOperand(step, 1 - amount) != phi || pcl_loop_defines(flow, header, LLVMGetOperand(step, amount))) {
    return (pcl_induction){0};
  }
  return (pcl_induction){LLVMGetIncomingValue(phi, 1 - back), step};
}

void pcl_separate_counter(pcl_job *job, LLVMValueRef phi, pcl_induction induction) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef amount = LLVMGetOperand(induction.step, LLVMGetOperand(induction.step, 0) == phi);
  LLVMPositionBuilderBefore(b, phi);
  LLVMValueRef counter = LLVMBuildPhi(b, LLVMTypeOf(amount), "");
  pcl_position_after(job, induction.step);
  LLVMValueRef next = LLVMBuildAdd(b, counter, amount, "");
  for (unsigned i = 0; i < 2; i++) {
    LLVMValueRef value = LLVMGetIncomingValue(phi, i) == induction.step ? next : LLVMConstNull(LLVMTypeOf(amount));
    LLVMAddIncoming(counter, &value, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(phi, i)}, 1);
  }
  pcl_position_after(job, phi);
  pcl_replace_instruction(
      phi, LLVMIsAGetElementPtrInst(induction.step)
               ? LLVMBuildGEP2(b, LLVMGetGEPSourceElementType(induction.step), induction.start, &counter, 1, "")
               : LLVMBuildAdd(b, induction.start, counter, ""));
}
