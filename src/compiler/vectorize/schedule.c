#include "src/compiler/vectorize/schedule.h"

typedef struct scheduler {
  pcl_job *job;
  const pcl_flow *flow;
  pcl_step *steps;
  bool *may_be_empty;
  int *furthest;  // for each node, the furthest target of an edge from the part of its subtree seen so far
  bool found_divergent_loop;
} scheduler;

bool pcl_set_contains(pcl_node_set set, int node) {
  for (int i = 0; i < set.count && set.nodes[i] <= node; i++) {
    if (set.nodes[i] == node) return true;
  }
  return false;
}

static pcl_node_set unite(pcl_job *job, pcl_node_set a, pcl_node_set b) {
  int *nodes = PCL_NEW(job, int, (size_t)(a.count + b.count));
  int count = 0;
  for (int i = 0, j = 0; i < a.count || j < b.count;) {
    const int least = j == b.count || (i < a.count && a.nodes[i] < b.nodes[j]) ? a.nodes[i] : b.nodes[j];
    i += i < a.count && a.nodes[i] == least;
    j += j < b.count && b.nodes[j] == least;
    nodes[count++] = least;
  }
  return (pcl_node_set){nodes, count};
}

static pcl_node_set with_node(pcl_job *job, pcl_node_set set, int node) {
  return unite(job, set, (pcl_node_set){&node, 1});
}

// Goes to the first of `pending` and leaves the rest waiting. Only `certain` is known to have a live lane.
static int go_to_first(scheduler *s, pcl_node_set pending, int certain) {
  const int first = pending.nodes[0];
  const pcl_node_set rest = {pending.nodes + 1, pending.count - 1};
  if (rest.count) s->steps[first].waiting = unite(s->job, s->steps[first].waiting, rest);
  for (int i = 0; i < rest.count; i++) s->steps[rest.nodes[i]].is_awaited = true;
  s->may_be_empty[first] |= first != certain;
  return first;
}

static void await_exits(scheduler *s, int header) {
  const pcl_node *nodes = s->flow->nodes;
  for (int node = header; node < nodes[header].loop_end; node++) {
    for (int i = 0; i < nodes[node].successor_count; i++) {
      const int to = nodes[node].successors[i];
      if (to < nodes[header].loop_end) continue;
      s->steps[header].waiting = with_node(s->job, s->steps[header].waiting, to);
      s->steps[to].is_awaited = true;
    }
  }
}

static void note_exit(scheduler *s, int from, int to) {
  const pcl_step *step = &s->steps[from];
  for (int loop = s->flow->nodes[from].loop; loop != PCL_NO_NODE && !pcl_loop_contains(s->flow, loop, to);
       loop = s->flow->nodes[loop].outer_loop) {
    const bool others_stay = step->waiting.count && pcl_loop_contains(s->flow, loop, step->waiting.nodes[0]);
    if (s->steps[loop].loop_diverges || !(step->diverges || others_stay)) continue;
    s->steps[loop].loop_diverges = true;
    s->found_divergent_loop = true;
  }
}

static void choose_mask(scheduler *s, int node) {
  pcl_step *step = &s->steps[node];
  const pcl_node *n = &s->flow->nodes[node];
  step->mask_source = node;
  if (!step->waiting.count) {
    step->mask_source = PCL_NO_NODE;
  } else if (!step->loop_diverges && s->furthest[n->parent] <= node) {
    // No lane has branched past this node since its parent.
    const bool follows_loop = pcl_is_header(s->flow, n->parent) && !pcl_loop_contains(s->flow, n->parent, node);
    step->mask_source = s->steps[follows_loop ? s->flow->nodes[n->parent].parent : n->parent].mask_source;
  }
  if (step->mask_source != node || pcl_is_header(s->flow, node)) s->may_be_empty[node] = false;
  const bool is_plain_leaf = n->subtree_end == node + 1 && n->successor_count == 1 && n->successors[0] > node;
  step->skip = PCL_NO_NODE;
  if (s->may_be_empty[node] && !(step->is_cheap && is_plain_leaf)) {
    step->skip = go_to_first(s, step->waiting, PCL_NO_NODE);
    s->may_be_empty[node] = false;
  }
}

static void choose_targets(scheduler *s, int node) {
  pcl_step *step = &s->steps[node];
  const pcl_node *n = &s->flow->nodes[node];
  pcl_node_set all = step->waiting;
  for (int i = 0; i < n->successor_count; i++) {
    const int to = n->successors[i];
    step->next[i] = to;
    if (to <= node) continue;
    note_exit(s, node, to);
    s->steps[to].is_divergent_join |= pcl_set_contains(step->waiting, to);
    if (step->diverges) {
      all = with_node(s->job, all, to);
    } else {
      step->next[i] = go_to_first(s, with_node(s->job, step->waiting, to), s->may_be_empty[node] ? PCL_NO_NODE : to);
    }
  }
  for (int i = 0; step->diverges && i < n->successor_count; i++) {
    if (n->successors[i] > node) step->next[i] = go_to_first(s, all, PCL_NO_NODE);
  }
}

// Once a subtree is done, its edges count for its parent.
static void note_edges(scheduler *s, int node) {
  const pcl_node *nodes = s->flow->nodes;
  for (int i = 0; i < nodes[node].successor_count; i++) {
    if (nodes[node].successors[i] > s->furthest[node]) s->furthest[node] = nodes[node].successors[i];
  }
  for (int done = node; done && nodes[done].subtree_end == node + 1; done = nodes[done].parent) {
    if (s->furthest[done] > s->furthest[nodes[done].parent]) s->furthest[nodes[done].parent] = s->furthest[done];
  }
}

void pcl_schedule(pcl_job *job, const pcl_flow *flow, pcl_step *steps) {
  scheduler s = {job, flow, steps, PCL_NEW(job, bool, (size_t)flow->count), PCL_NEW(job, int, (size_t)flow->count),
                 true};
  while (s.found_divergent_loop) {
    s.found_divergent_loop = false;
    for (int node = 0; node < flow->count; node++) {
      const pcl_step old = steps[node];
      steps[node] = (pcl_step){.diverges = old.diverges, .is_cheap = old.is_cheap, .loop_diverges = old.loop_diverges};
      s.may_be_empty[node] = false;
      s.furthest[node] = 0;
    }
    for (int node = 0; node < flow->count; node++) {
      if (steps[node].loop_diverges) await_exits(&s, node);
      choose_mask(&s, node);
      choose_targets(&s, node);
      note_edges(&s, node);
    }
  }
}
