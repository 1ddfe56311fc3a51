#include "src/compiler/targets/ptx/variation.h"

#include <string.h>

#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/thread_ids.h"

enum { MAX_NODES = 255 };

// A set of nodes. The one past the last stands for the kernel's end.
typedef struct node_set {
  uint64_t words[(MAX_NODES + 1) / 64];
} node_set;

static bool has(const node_set *set, int node) { return set->words[node / 64] >> node % 64 & 1; }
static void add(node_set *set, int node) { set->words[node / 64] |= UINT64_C(1) << node % 64; }

static int size_of(const node_set *set) {
  int size = 0;
  for (size_t i = 0; i < PCL_COUNT_OF(set->words); i++) size += __builtin_popcountll(set->words[i]);
  return size;
}

// The nodes that every path from a node to the end must pass. A node with no such path keeps the full set.
static node_set *find_post_dominators(pcl_job *job, const pcl_flow *flow) {
  node_set *sets = PCL_NEW(job, node_set, (size_t)flow->count + 1);
  memset(sets, 0xFF, sizeof *sets * (size_t)flow->count);
  add(&sets[flow->count], flow->count);
  for (bool changed = true; changed;) {
    changed = false;
    for (int n = flow->count - 1; n >= 0; n--) {
      const pcl_node *node = &flow->nodes[n];
      node_set set = sets[node->successor_count ? node->successors[0] : flow->count];
      for (int s = 1; s < node->successor_count; s++) {
        for (size_t i = 0; i < PCL_COUNT_OF(set.words); i++) set.words[i] &= sets[node->successors[s]].words[i];
      }
      add(&set, n);
      changed |= memcmp(&set, &sets[n], sizeof set) != 0;
      sets[n] = set;
    }
  }
  return sets;
}

static bool find_joins(pcl_variation *v) {
  const node_set *sets = find_post_dominators(v->unit->job, &v->flow);
  for (int n = 0; n < v->flow.count; n++) {
    int join = 0;
    while (join <= v->flow.count && !(has(&sets[n], join) && size_of(&sets[join]) == size_of(&sets[n]) - 1)) join++;
    if (join > v->flow.count) return false;
    v->detours[n].join = join;
  }
  return true;
}

static void explore(const pcl_flow *flow, pcl_detour *detour, int from) {
  for (int s = 0; s < flow->nodes[from].successor_count; s++) {
    const int next = flow->nodes[from].successors[s];
    if (next == detour->join || detour->contains[next]) continue;
    detour->contains[next] = true;
    detour->has_loop |= pcl_is_header(flow, next);
    PCL_EACH_INSTRUCTION(inst, flow->nodes[next].block) detour->size++;
    explore(flow, detour, next);
  }
}

unsigned pcl_variation_of(const pcl_variation *v, LLVMValueRef value) {
  if (pcl_is_source(value)) return pcl_source_variation(v->unit, v->form, value);
  const unsigned *bits = pcl_map_get(&v->bits, value);
  return bits ? *bits : 0;
}

// Returns whether that is news.
static bool vary(pcl_variation *v, LLVMValueRef inst, unsigned bits) {
  if (pcl_is_source(inst) || pcl_is_barrier(inst) || !(bits & ~pcl_variation_of(v, inst))) return false;
  unsigned *known = pcl_map_get(&v->bits, inst);
  if (!known) pcl_map_put(v->unit->job, &v->bits, inst, known = PCL_NEW(v->unit->job, unsigned, 1));
  *known |= bits;
  return true;
}

static unsigned variation_from_operands(const pcl_variation *v, LLVMValueRef inst) {
  const bool is_access = LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst);
  const bool may_be_shared = pcl_is_pure(inst) || is_access || LLVMIsAPHINode(inst) || LLVMIsATerminatorInst(inst);
  if (!may_be_shared) return (unsigned)pcl_items_per_thread(v->form) - 1;
  unsigned bits = 0;
  for (int i = 0; i < LLVMGetNumOperands(inst); i++) bits |= pcl_variation_of(v, LLVMGetOperand(inst, (unsigned)i));
  return bits;
}

// Work-items bring their own values to the join. If they can go round a loop apart, so it is with all on the way.
static bool vary_by_branch(pcl_variation *v, int from) {
  const pcl_flow *flow = &v->flow;
  const unsigned bits = pcl_variation_of(v, LLVMGetBasicBlockTerminator(flow->nodes[from].block));
  if (!bits) return false;
  pcl_detour *detour = &v->detours[from];
  if (!detour->contains) {
    detour->contains = PCL_NEW(v->unit->job, bool, (size_t)flow->count);
    explore(flow, detour, from);
  }
  bool changed = false;
  if (detour->join < flow->count) {
    PCL_EACH_PHI(phi, flow->nodes[detour->join].block) changed |= vary(v, phi, bits);
  }
  const bool goes_back = memchr(detour->contains, true, (size_t)from + 1);
  for (int n = 0; goes_back && n < flow->count; n++) {
    if (!detour->contains[n]) continue;
    PCL_EACH_INSTRUCTION(inst, flow->nodes[n].block) {
      if (!LLVMIsATerminatorInst(inst)) changed |= vary(v, inst, bits);
    }
  }
  return changed;
}

// A work-item that waits for another, or counts on a warp's keeping in step, needs a thread of its own.
static bool needs_own_thread(const pcl_variation *v, int node, LLVMValueRef inst) {
  if (LLVMIsAFenceInst(inst)) return true;
  if (!pcl_address_of(inst) || pcl_is_blind_update(inst)) return false;
  const bool is_atomic = LLVMIsAAtomicCmpXchgInst(inst) || LLVMGetOrdering(inst) != LLVMAtomicOrderingNotAtomic;
  if (!is_atomic) return LLVMGetVolatile(inst);
  return !LLVMIsAAtomicRMWInst(inst) || v->flow.nodes[node].loop != PCL_NO_NODE;
}

static bool keeps_meaning(const pcl_variation *v) {
  for (int n = 0; n < v->flow.count; n++) {
    PCL_EACH_INSTRUCTION(inst, v->flow.nodes[n].block) {
      if (needs_own_thread(v, n, inst)) return false;
      for (int from = 0; from < v->flow.count && pcl_is_barrier(inst); from++) {
        if (v->detours[from].contains && v->detours[from].contains[n]) return false;
      }
    }
  }
  return true;
}

bool pcl_find_variation(const pcl_unit *unit, const pcl_ptx_form *form, pcl_variation *out) {
  *out = (pcl_variation){.unit = unit, .form = form, .flow = pcl_analyse_flow(unit->job, unit->function)};
  const pcl_flow *flow = &out->flow;
  out->detours = PCL_NEW(unit->job, pcl_detour, (size_t)flow->count);
  if (pcl_items_per_thread(form) == 1) return true;
  if (unit->has_sub_groups || !flow->is_reducible || flow->count > MAX_NODES || !find_joins(out)) return false;
  for (bool changed = true; changed;) {
    changed = false;
    for (int n = 0; n < flow->count; n++) {
      PCL_EACH_INSTRUCTION(inst, flow->nodes[n].block) changed |= vary(out, inst, variation_from_operands(out, inst));
      changed |= vary_by_branch(out, n);
    }
  }
  return keeps_meaning(out);
}
