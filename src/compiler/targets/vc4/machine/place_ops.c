// Where an op's result goes.
#include "src/compiler/targets/vc4/machine/scheduler.h"

// Positions from a definition to its last use, beyond which an accumulator would be held for too long.
enum { SHORT_LIFE = 24 };

typedef struct choices {
  int places[4], count;
} choices;

bool pcl_qpu_dies_in(const pcl_scheduler *s, const pcl_qpu_value *value, const pcl_qpu_op *op) {
  const int uses = (op->inputs[0] == value) + (op->inputs[1] == value) + (op->inputs[PCL_QPU_KEPT] == value);
  return uses && !value->is_immediate && s->uses_left[value->number] == uses &&
         !pcl_qpu_is_in(s->block->live_out, value);
}

static bool is_vacant(const pcl_scheduler *s, int accumulator, const pcl_qpu_op *op) {
  const pcl_qpu_value *held = s->registers.accumulators[accumulator];
  return !held || held->is_immediate || pcl_qpu_dies_in(s, held, op);
}

// How many ops its nearest user still waits for, this one included.
static int wait_of_nearest_user(const pcl_scheduler *s, const pcl_qpu_value *value) {
  int least = INT32_MAX;
  PCL_EACH_IN(use, s->uses[value->number]) {
    const pcl_qpu_op *user = s->block->ops.items[*use];
    const int wait = s->nodes[*use].waits_for - (user->inputs[0] == user->inputs[1]);
    if (wait < least) least = wait;
  }
  return least;
}

static void offer_accumulator(const pcl_scheduler *s, const pcl_qpu_op *op, int position, bool insists, choices *c) {
  int vacant = 0, best = PCL_QPU_NONE;
  for (int i = 0; i < PCL_QPU_GENERAL_ACCUMULATORS; i++) {
    if (!is_vacant(s, i, op)) continue;
    vacant++;
    if (best == PCL_QPU_NONE || s->registers.accumulators[i]) best = i;
  }
  if (!vacant) return;
  const int wait = wait_of_nearest_user(s, op->result);
  const bool is_short =
      s->ranges.end[op->result->number] - position <= SHORT_LIFE || s->uses[op->result->number].count == 1;
  if (is_short && wait <= (insists ? 3 : vacant > 1 || s->registers.accumulators[best] ? 2 : 1))
    c->places[c->count++] = PCL_QPU_FIRST_ACCUMULATOR + best;
}

static choices find_choices(const pcl_scheduler *s, const pcl_qpu_op *op, int position) {
  const pcl_qpu_registers *r = &s->registers;
  const pcl_qpu_value *result = op->result, *kept = op->inputs[PCL_QPU_KEPT];
  const int landing = pcl_qpu_landing_of(op);
  if (landing != PCL_QPU_NONE)
    return (choices){{PCL_QPU_FIRST_ACCUMULATOR + landing},
                     is_vacant(s, landing, op) || r->accumulators[landing]->home >= 0};
  if (!result) return (choices){{PCL_QPU_NONE}, 1};
  const bool is_global = result->global != PCL_QPU_NONE || (result->web && result->web->is_global);
  if (kept) {
    const int place = pcl_qpu_place_of(r, kept);
    const bool needs_home = is_global || place >= PCL_QPU_FIRST_ACCUMULATOR + PCL_QPU_GENERAL_ACCUMULATORS;
    return (choices){{needs_home && kept->home >= 0 ? kept->home : place}, 1};
  }
  uint64_t available = ~r->taken;
  for (int i = 0; i < 2; i++) {
    if (op->inputs[i] && pcl_qpu_dies_in(s, op->inputs[i], op)) available |= pcl_qpu_home_bit(op->inputs[i]);
  }
  choices c = {0};
  if (!is_global) offer_accumulator(s, op, position, false, &c);
  const bool offers_accumulator = c.count;
  c.count += pcl_qpu_suggest_homes(r, result, available, c.places + c.count);
  if (!is_global && !offers_accumulator) offer_accumulator(s, op, position, true, &c);
  return c;
}

// Only a general accumulator rotates through all lanes, and only r5 gives the distance.
static bool find_sources(const pcl_scheduler *s, const pcl_qpu_op *op, int *sources) {
  for (int i = 0; i < 2; i++) sources[i] = pcl_qpu_place_of(&s->registers, op->inputs[i]);
  if (op->kind != PCL_QPU_ROTATION) return true;
  return sources[0] >= PCL_QPU_FIRST_ACCUMULATOR &&
         sources[0] < PCL_QPU_FIRST_ACCUMULATOR + PCL_QPU_GENERAL_ACCUMULATORS &&
         (!op->inputs[1] || s->registers.accumulators[PCL_VC4_R5] == op->inputs[1]);
}

bool pcl_qpu_place_op(pcl_scheduler *s, int position) {
  pcl_qpu_op *op = s->block->ops.items[position];
  pcl_qpu_placed_op placed = {.op = op};
  if (!find_sources(s, op, placed.sources)) return false;
  const choices c = find_choices(s, op, position);
  for (int i = 0; i < c.count; i++) {
    placed.target = c.places[i];
    if (!pcl_qpu_add_to_bundle(&s->bundle, placed)) continue;
    PCL_EACH_INPUT(input, op) {
      if (!--s->uses_left[(*input)->number] && !pcl_qpu_is_in(s->block->live_out, *input))
        pcl_qpu_release(&s->registers, *input);
    }
    if (placed.target != PCL_QPU_NONE) pcl_qpu_put(&s->registers, op->result, placed.target);
    return true;
  }
  return false;
}
