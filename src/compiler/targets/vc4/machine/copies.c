// A block's copies happen as if at once. The accumulators are free by then, so one can break a cycle.
#include "src/compiler/targets/vc4/machine/scheduler.h"

typedef struct copier {
  pcl_job *job;
  pcl_qpu_code *code;
  pcl_qpu_bundle bundle;
  int sources[PCL_QPU_REGISTERS];  // by target; PCL_QPU_NONE if nothing is left to copy there
} copier;

static void emit(copier *c, pcl_qpu_placed_op op) {
  while (!pcl_qpu_add_to_bundle(&c->bundle, op)) pcl_qpu_close_bundle(c->job, &c->bundle, c->code);
}

static bool is_still_read(const copier *c, int place) {
  for (int target = 0; target < PCL_QPU_REGISTERS; target++) {
    if (c->sources[target] == place) return true;
  }
  return false;
}

// Returns a target that is left, or PCL_QPU_NONE. All that are left then lie on cycles.
static int copy_what_can_be(copier *c) {
  int left = PCL_QPU_NONE;
  for (bool has_copied = true; has_copied;) {
    has_copied = false;
    left = PCL_QPU_NONE;
    for (int target = 0; target < PCL_QPU_REGISTERS; target++) {
      if (c->sources[target] == PCL_QPU_NONE) continue;
      left = target;
      if (is_still_read(c, target)) continue;
      emit(c, pcl_qpu_placed_move(c->sources[target], target));
      c->sources[target] = PCL_QPU_NONE;
      has_copied = true;
    }
  }
  return left;
}

static void break_cycle(copier *c, int place) {
  emit(c, pcl_qpu_placed_move(place, PCL_QPU_FIRST_ACCUMULATOR));
  pcl_qpu_close_bundle(c->job, &c->bundle, c->code);
  for (int target = 0; target < PCL_QPU_REGISTERS; target++) {
    if (c->sources[target] == place) c->sources[target] = PCL_QPU_FIRST_ACCUMULATOR;
  }
}

static void load(copier *c, const pcl_qpu_value *constant, int target) {
  pcl_qpu_placed_op placed = pcl_qpu_placed_move(pcl_qpu_place_of_immediate(constant->bits), target);
  if (!constant->is_immediate) {
    pcl_qpu_op *op = PCL_NEW(c->job, pcl_qpu_op, 1);
    *op = (pcl_qpu_op){.kind = PCL_QPU_LOAD, .condition = PCL_VC4_ALWAYS, .immediate = constant->bits};
    placed.op = op;
  }
  emit(c, placed);
}

// An edge's copies can come before its branch, and fill the delay slots, if the other way needs none of their targets.
static pcl_qpu_block *find_host(pcl_qpu_block *block, uint64_t targets) {
  pcl_qpu_block *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  if (!before || block->code.count || !before->successors[1] || block->successors[0] > block) return block;
  const pcl_qpu_block *other = before->successors[before->successors[0] == block];
  if (other->registers_in & targets) return block;
  block->registers_in |= targets;
  return before;
}

void pcl_qpu_emit_copies(pcl_job *job, pcl_qpu_block *block) {
  copier c = {.job = job};
  uint64_t targets = 0;
  for (int target = 0; target < PCL_QPU_REGISTERS; target++) c.sources[target] = PCL_QPU_NONE;
  PCL_EACH_IN(copy, block->copies) {
    if (copy->phi->home < 0 || (!copy->from->is_constant && copy->from->home == copy->phi->home)) continue;
    targets |= pcl_qpu_home_bit(copy->phi);
    if (!copy->from->is_constant) c.sources[copy->phi->home] = copy->from->home;
  }
  if (!targets) return;
  c.code = &find_host(block, targets)->code;
  c.bundle.pipeline = pcl_qpu_pipeline_after(c.code);
  for (int left = copy_what_can_be(&c); left != PCL_QPU_NONE; left = copy_what_can_be(&c)) break_cycle(&c, left);
  PCL_EACH_IN(copy, block->copies) {
    if (copy->phi->home >= 0 && copy->from->is_constant) load(&c, copy->from, copy->phi->home);
  }
  pcl_qpu_close_bundle(job, &c.bundle, c.code);
}
