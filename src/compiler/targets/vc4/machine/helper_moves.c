// The moves that the scheduler adds of its own accord.
#include "src/compiler/targets/vc4/machine/scheduler.h"

enum { USES_WORTH_CACHING = 4 };

static bool move(pcl_scheduler *s, pcl_qpu_value *value, int from, int to) {
  if (!pcl_qpu_add_to_bundle(&s->bundle, pcl_qpu_placed_move(from, to))) return false;
  pcl_qpu_put(&s->registers, value, to);
  return true;
}

static bool has_other_place(const pcl_qpu_value *held) { return !held || held->is_immediate || held->home >= 0; }

// What the bundle writes cannot be read until the next.
static bool is_being_written(const pcl_scheduler *s, int place) {
  for (int i = 0; i < s->bundle.count; i++) {
    if (s->bundle.ops[i].target == place) return true;
  }
  return false;
}

bool pcl_qpu_save_accumulator(pcl_scheduler *s, int accumulator) {
  pcl_qpu_value *held = s->registers.accumulators[accumulator];
  const int place = PCL_QPU_FIRST_ACCUMULATOR + accumulator;
  if (has_other_place(held) || is_being_written(s, place)) return false;
  int homes[2];
  const int count = pcl_qpu_suggest_homes(&s->registers, held, ~s->registers.taken, homes);
  for (int i = 0; i < count; i++) {
    if (move(s, held, place, homes[i])) return true;
  }
  return false;
}

// An empty one is best, then one that holds a copy, then the one whose value is needed last.
static int cheapest_accumulator(const pcl_scheduler *s, const pcl_qpu_op *op) {
  int best = PCL_QPU_NONE, best_merit = -1;
  for (int i = 0; i < PCL_QPU_GENERAL_ACCUMULATORS; i++) {
    const pcl_qpu_value *held = s->registers.accumulators[i];
    if (held && (held == op->inputs[0] || held == op->inputs[1] || held == op->inputs[PCL_QPU_KEPT])) continue;
    const int merit = !held                   ? INT32_MAX
                      : has_other_place(held) ? INT32_MAX - 1 - s->uses_left[held->number]
                                              : s->ranges.end[held->number];
    if (merit > best_merit) best = i, best_merit = merit;
  }
  return best;
}

static bool bring(pcl_scheduler *s, pcl_qpu_value *value, int accumulator) {
  if (!has_other_place(s->registers.accumulators[accumulator])) return pcl_qpu_save_accumulator(s, accumulator);
  const int from = pcl_qpu_place_of(&s->registers, value), to = PCL_QPU_FIRST_ACCUMULATOR + accumulator;
  if (is_being_written(s, from) || is_being_written(s, to) || !move(s, value, from, to)) return false;
  const int old = from - PCL_QPU_FIRST_ACCUMULATOR;
  if (old >= PCL_QPU_GENERAL_ACCUMULATORS && old < PCL_VC4_ACCUMULATORS) s->registers.accumulators[old] = NULL;
  return true;
}

bool pcl_qpu_help_op(pcl_scheduler *s, const pcl_qpu_op *op) {
  const pcl_qpu_registers *r = &s->registers;
  pcl_qpu_value *x = op->inputs[0], *y = op->inputs[1];
  const int places[] = {pcl_qpu_place_of(r, x), pcl_qpu_place_of(r, y)};
  if (op->kind == PCL_QPU_ROTATION) {
    const int accumulator = pcl_qpu_accumulator_of(r, x);
    if (accumulator < 0 || accumulator >= PCL_QPU_GENERAL_ACCUMULATORS) return bring(s, x, cheapest_accumulator(s, op));
    if (y && r->accumulators[PCL_VC4_R5] != y) return bring(s, y, PCL_VC4_R5);
  } else if (places[0] != places[1] && pcl_qpu_file_of(places[0]) >= 0 &&
             pcl_qpu_file_of(places[0]) == pcl_qpu_file_of(places[1])) {
    const bool takes_second =
        x->is_immediate || (!y->is_immediate && s->uses_left[y->number] > s->uses_left[x->number]);
    return bring(s, takes_second ? y : x, cheapest_accumulator(s, op));
  }
  const int landing = pcl_qpu_landing_of(op);
  return landing != PCL_QPU_NONE && pcl_qpu_save_accumulator(s, landing);
}

bool pcl_qpu_cache_operand(pcl_scheduler *s) {
  const pcl_qpu_registers *r = &s->registers;
  int empty = 0, accumulator = PCL_QPU_NONE;
  for (int i = 0; i < PCL_QPU_GENERAL_ACCUMULATORS; i++) {
    if (!r->accumulators[i]) empty++, accumulator = i;
  }
  pcl_qpu_value *best = NULL;
  for (int i = 0; empty > 1 && i < s->bundle.count; i++) {
    for (int k = 0; k < 2; k++) {
      pcl_qpu_value *value = s->bundle.ops[i].op->inputs[k];
      if (!value || value->is_immediate || pcl_qpu_accumulator_of(r, value) != PCL_QPU_NONE) continue;
      if (s->uses_left[value->number] >= (best ? s->uses_left[best->number] : USES_WORTH_CACHING)) best = value;
    }
  }
  return best && bring(s, best, accumulator);
}
