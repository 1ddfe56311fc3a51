#include "src/compiler/vectorize/lane_walks.h"

#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/trips.h"
#include "src/compiler/vectorize/access_groups.h"
#include "src/compiler/vectorize/profile.h"

enum { MAX_UNROLLED_SIZE = 320, PIECE_SIZE = 16, LINE_SIZE = 64, ALIASING_STRIDE = 1024 };

// How many iterations of the access should go together; 1 if it is no walk.
static int steps_to_join(const pcl_shapes *shapes, int header, LLVMValueRef access) {
  const pcl_shape *shape = pcl_shape_of(shapes, pcl_address_of(access));
  const int size = pcl_lone_access(shapes, access).element_size;
  const int64_t stride = pcl_offset_at(shape->pattern, 1);

  if (size < 1 || size > 4 || (shape->kind != PCL_SHAPE_VARYING && stride > -PIECE_SIZE && stride < PIECE_SIZE))
    return 1;
  if (pcl_address_step(shapes->unit->job, shapes->unit->layout, &shapes->flow, header, pcl_address_of(access)) != size)
    return 1;
  // Lanes this far apart share cache sets and evict each other's lines, so each line is best used up at once.
  const int bytes = stride && stride % ALIASING_STRIDE == 0 ? LINE_SIZE : PIECE_SIZE;
  return bytes / size < PCL_MAX_GROUP_LENGTH ? bytes / size : PCL_MAX_GROUP_LENGTH;
}

static int choose_count(const pcl_shapes *shapes, int header) {
  const pcl_flow *flow = &shapes->flow;
  for (int node = header; node < flow->nodes[header].loop_end; node++) {
    if (flow->nodes[node].loop != header) return 1;
  }
  const pcl_values body = pcl_instructions_in(shapes->unit->job, flow, header, flow->nodes[header].loop_end);
  int count = 1, size = (int)body.count;
  PCL_EACH(inst, body) {
    if (pcl_is_barrier(inst)) return 1;
    const int steps = pcl_is_plain_access(inst) ? steps_to_join(shapes, header, inst) : 1;
    if (steps > count) count = steps;
    if (steps == 1) size += pcl_lane_by_lane_size(shapes, inst);
  }
  while (count > 1 && count * size > MAX_UNROLLED_SIZE) count /= 2;
  return count;
}

bool pcl_unroll_lane_walks(const pcl_shapes *shapes) {
  const pcl_flow *flow = &shapes->flow;
  bool found = false;
  for (int header = 0; header < flow->count; header++) {
    const int count = pcl_is_header(flow, header) ? choose_count(shapes, header) : 1;
    if (count > 1)
      pcl_mark_for_unrolling(shapes->unit->job, flow->nodes[flow->nodes[header].loop_end - 1].block, count);
    found |= count > 1;
  }
  if (found) {
    pcl_run_passes(shapes->unit, shapes->function,
                   "loop-unroll<O1;no-partial;no-peeling;no-runtime;no-upperbound>,early-cse,"
                   "instcombine<no-verify-fixpoint>,simplifycfg");
  }
  return found;
}
