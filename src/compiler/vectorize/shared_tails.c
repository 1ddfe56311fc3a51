#include "src/compiler/vectorize/shared_tails.h"

#include "src/compiler/vectorize/shapes.h"

enum { MAX_COPIES = 3 };

// The regions that reach a node, each named by the node where it starts. One more than MAX_COPIES stands for many.
typedef struct arrivals {
  int regions[MAX_COPIES + 1], count;
} arrivals;

static void arrive(arrivals *to, const arrivals *from) {
  for (int i = 0; i < from->count && to->count <= MAX_COPIES; i++) {
    int at = 0;
    while (at < to->count && to->regions[at] != from->regions[i]) at++;
    if (at == to->count) to->regions[to->count++] = from->regions[i];
  }
}

// Work-items that have returned do not count.
static bool has_whole_group(const pcl_shapes *shapes, int node) {
  const pcl_node_set waiting = shapes->steps[node].waiting;
  return !waiting.count || !shapes->flow.nodes[waiting.nodes[0]].successor_count;
}

void pcl_cut_shared_tails(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_flow flow = pcl_analyse_flow(job, unit->function);
  const pcl_shapes *shapes = NULL;
  arrivals *all = PCL_NEW(job, arrivals, (size_t)flow.count);
  all[0].count = 1;
  for (int node = 0; node < flow.count; node++) {
    const pcl_node *n = &flow.nodes[node];
    bool has_barrier = false;
    PCL_EACH_INSTRUCTION(inst, n->block) has_barrier |= pcl_is_barrier(inst);
    if (!has_barrier && all[node].count > MAX_COPIES && n->successor_count) {
      if (!shapes) shapes = pcl_find_group_shapes(unit, unit->function);
      has_barrier = has_whole_group(shapes, node);
      LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(n->block));
      if (has_barrier) pcl_build_barrier(unit, PCL_GROUP_BARRIER);
    }
    if (has_barrier) all[node] = (arrivals){{-1 - node}, 1};
    for (int i = 0; i < n->successor_count; i++) arrive(&all[n->successors[i]], &all[node]);
  }
}
