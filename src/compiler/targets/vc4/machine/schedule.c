// Chooses the ops of each instruction. Blocks come after their dominators, so what is live into one has its home.
#include "src/compiler/targets/vc4/machine/scheduler.h"
#include "src/compiler/targets/vc4/machine/steps.h"

// How far ahead of the first op that is not done another may be taken from.
enum { WINDOW = 400, MOST_TRIED = 24, LONGEST_WAIT = 8 };

// These outweigh any height.
enum { FREES_ACCUMULATOR = 1 << 22, STARTS_SLOW_WORK = 1 << 24, WOULD_STALL = 1 << 26 };

static int now(const pcl_scheduler *s) { return s->block->code.count; }

static int priority_of(const pcl_scheduler *s, int position) {
  pcl_qpu_op *op = s->block->ops.items[position];
  const pcl_qpu_node *node = &s->nodes[position];
  if (node->unstalled > now(s)) return -WOULD_STALL - node->unstalled;
  int priority = node->height;
  if (op->is_in_order || pcl_qpu_is_at(op, PCL_VC4_TMU0) || pcl_qpu_is_at(op, PCL_VC4_TMU1))
    priority += STARTS_SLOW_WORK;
  PCL_EACH_INPUT(input, op) {
    if ((*input)->home < 0) return priority + FREES_ACCUMULATOR;
  }
  return priority;
}

// How the number of live values changes, at the positions that the op is moved over.
static int growth_of(const pcl_scheduler *s, const pcl_qpu_op *op) {
  int growth = op->result != NULL;
  for (int i = 0; i < PCL_QPU_INPUTS; i++) growth -= op->inputs[i] && pcl_qpu_dies_in(s, op->inputs[i], op);
  return growth;
}

// From here on, an op that adds to the live values has to wait for its turn.
static int first_full_position(const pcl_scheduler *s) {
  int at = s->first;
  while (at < s->block->ops.count && at < s->first + WINDOW && s->pressure[at] < PCL_QPU_REGISTERS - 1) at++;
  return at > s->first ? at : at + 1;
}

static bool has_room_for(const pcl_scheduler *s, int position, int first_full) {
  return position < first_full || growth_of(s, s->block->ops.items[position]) <= 0;
}

static void change_pressure(const pcl_scheduler *s, int last, int change) {
  for (int at = s->first; at <= last; at++) s->pressure[at] += change;
}

static void note_done(pcl_scheduler *s, int position) {
  pcl_qpu_op *op = s->block->ops.items[position];
  if (op->result) change_pressure(s, position, 1);
  PCL_EACH_INPUT(input, op) {
    const bool is_repeat =
        (input > op->inputs && *input == op->inputs[0]) || (input > op->inputs + 1 && *input == op->inputs[1]);
    if (!is_repeat && !s->uses_left[(*input)->number] && !pcl_qpu_is_in(s->block->live_out, *input))
      change_pressure(s, s->ranges.end[(*input)->number], -1);
  }
  s->nodes[position].is_done = true;
  PCL_EACH_IN(edge, s->nodes[position].edges) {
    pcl_qpu_node *next = &s->nodes[edge->to];
    if (next->earliest < now(s) + edge->gap) next->earliest = now(s) + edge->gap;
    if (next->unstalled < now(s) + edge->latency) next->unstalled = now(s) + edge->latency;
    next->waits_for--;
  }
  while (s->first < s->block->ops.count && s->nodes[s->first].is_done) s->first++;
}

// Lists the best of the ops that could go into the bundle, in order.
static void list_ready(pcl_scheduler *s) {
  int priorities[MOST_TRIED + 1];
  const int first_full = first_full_position(s);
  s->ready.count = 0;
  for (int position = s->first; position < s->block->ops.count && position < s->first + WINDOW; position++) {
    const pcl_qpu_node *node = &s->nodes[position];
    if (node->is_done || node->waits_for || node->earliest > now(s) || !has_room_for(s, position, first_full)) continue;
    const int priority = priority_of(s, position);
    PCL_APPEND(s->job, s->ready, position);
    int at = s->ready.count - 1;
    for (; at && priorities[at - 1] < priority; at--) {
      priorities[at] = priorities[at - 1];
      s->ready.items[at] = s->ready.items[at - 1];
    }
    priorities[at] = priority;
    s->ready.items[at] = position;
    if (s->ready.count > MOST_TRIED) s->ready.count--;
  }
}

static bool place(pcl_scheduler *s, int position) {
  if (!pcl_qpu_place_op(s, position)) return false;
  note_done(s, position);
  return true;
}

// An op that would stall goes only into an instruction that nothing else can use.
static bool place_best(pcl_scheduler *s) {
  list_ready(s);
  PCL_EACH_IN(position, s->ready) {
    const bool would_stall = s->nodes[*position].unstalled > now(s);
    if (would_stall && (s->bundle.count || s->nodes[s->ready.items[0]].unstalled <= now(s))) return false;
    if (place(s, *position)) return true;
  }
  return false;
}

// Only one op is helped until it is placed, or two could undo each other's moves for ever.
static void fill_bundle(pcl_scheduler *s, int *helped) {
  while (place_best(s)) {
  }
  if (*helped >= 0 && (s->nodes[*helped].is_done || !has_room_for(s, *helped, first_full_position(s))))
    *helped = PCL_QPU_NONE;
  for (int i = 0; *helped < 0 && i < s->ready.count; i++) {
    if (pcl_qpu_help_op(s, s->block->ops.items[s->ready.items[i]])) {
      *helped = s->ready.items[i];
      const bool can_receive =
          s->block->ops.items[*helped]->kind == PCL_QPU_RECEIVE && s->nodes[*helped].unstalled <= now(s);
      if (can_receive) place(s, *helped);
      return;
    }
  }
  if (*helped >= 0 && !pcl_qpu_help_op(s, s->block->ops.items[*helped]) && !s->bundle.count) place(s, *helped);
  if (*helped < 0 && s->ready.count) pcl_qpu_cache_operand(s);
}

static void enter_block(pcl_scheduler *s, pcl_qpu_block *block) {
  s->block = block;
  s->first = 0;
  pcl_qpu_find_ranges(s->function, block, &s->ranges);
  s->nodes = pcl_qpu_find_dependencies(s->job, block, &s->ranges, s->uses);
  s->pressure = pcl_qpu_find_pressure(s->job, block, &s->ranges, NULL);
  s->bundle = (pcl_qpu_bundle){0};
  PCL_EACH_IN(predecessor, block->predecessors)
  s->bundle.pipeline = pcl_vc4_merge(s->bundle.pipeline, pcl_qpu_pipeline_after(&(*predecessor)->code));
  s->registers.taken = 0;
  PCL_EACH_IN(value, s->ranges.values) {
    s->uses_left[(*value)->number] = s->uses[(*value)->number].count;
    s->registers.taken |= pcl_qpu_home_bit(*value);
  }
}

// Those whose web has a register choose first. One that is never used gets none.
static void place_phis(pcl_scheduler *s) {
  for (int round = 0; round < 2; round++) {
    PCL_EACH_IN(phi, s->block->phis) {
      const pcl_qpu_web *web = (*phi)->web;
      const bool has_claim = web && web->home >= 0 && !(s->registers.taken >> web->home & 1);
      int homes[2];
      if ((*phi)->home < 0 && s->ranges.end[(*phi)->number] >= 0 && (round || has_claim) &&
          pcl_qpu_suggest_homes(&s->registers, *phi, ~s->registers.taken, homes))
        pcl_qpu_put(&s->registers, *phi, homes[0]);
    }
  }
  s->block->registers_in = s->registers.taken;
}

static bool is_finished(const pcl_scheduler *s) {
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) {
    const pcl_qpu_value *held = s->registers.accumulators[i];
    if (held && !held->is_immediate && held->home < 0) return false;
  }
  return s->first == s->block->ops.count;
}

static void schedule_block(pcl_scheduler *s, pcl_qpu_block *block) {
  enter_block(s, block);
  place_phis(s);
  for (int helped = PCL_QPU_NONE, waited = 0; !is_finished(s);) {
    fill_bundle(s, &helped);
    for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) {
      const pcl_qpu_value *held = s->registers.accumulators[i];
      if (held && pcl_qpu_is_in(block->live_out, held)) pcl_qpu_save_accumulator(s, i);
    }
    waited = s->bundle.count ? 0 : waited + 1;
    if (waited > LONGEST_WAIT) pcl_job_fail(s->job, "internal: the scheduler is stuck");
    pcl_qpu_close_bundle(s->job, &s->bundle, &block->code);
  }
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) s->registers.accumulators[i] = NULL;
}

void pcl_qpu_schedule(pcl_qpu_function *function) {
  const size_t values = (size_t)function->value_count;
  pcl_scheduler s = {.job = function->job,
                     .function = function,
                     .registers = pcl_qpu_open_registers(function),
                     .uses = PCL_NEW(function->job, pcl_qpu_positions, values),
                     .uses_left = PCL_NEW(function->job, int, values)};
  PCL_EACH_IN(block, function->blocks) schedule_block(&s, block);
  PCL_EACH_IN(block, function->blocks) pcl_qpu_emit_copies(s.job, block);
}
