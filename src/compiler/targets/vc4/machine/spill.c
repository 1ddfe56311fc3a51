// Values that cross between blocks are either resident, or stored where they are defined. Within a block, the value
// whose next use is furthest makes way.
#include <limits.h>

#include "src/compiler/targets/vc4/lower/costs.h"
#include "src/compiler/targets/vc4/machine/liveness.h"
#include "src/compiler/targets/vc4/machine/residents.h"
#include "src/compiler/targets/vc4/machine/spill_code.h"
#include "src/compiler/targets/vc4/machine/steps.h"

// One register is for a copy of what a conditional op keeps, and one for what leaves an accumulator.
enum { REGISTERS = PCL_QPU_REGISTERS - 2, NEVER = INT_MAX };
enum { REGISTERS_WITH_SPILLS = REGISTERS - PCL_QPU_SPILL_VALUES - PCL_QPU_RECIPE_REGISTERS };

// Of a value that the function had before.
typedef struct state {
  pcl_qpu_value *copy;  // that is in a register; NULL if none is
  pcl_qpu_slot slot;
  pcl_qpu_slot incoming;  // of a phi that is not resident
  int next_use;
  bool is_resident, is_pinned;
} state;

typedef struct spiller {
  pcl_qpu_function *function;
  pcl_job *job;
  state *states;
  const pcl_qpu_recipe *recipes;
  bool *holds_mutex;  // by block, at its start
  pcl_qpu_ranges ranges;

  pcl_qpu_site site;
  pcl_qpu_ops ops;                       // that the block had
  int *residents;                        // by position
  int (*next_uses)[PCL_QPU_INPUTS + 1];  // by position: of each input, and then of the result
  pcl_qpu_values loaded;
} spiller;

static state *state_of(const spiller *s, const pcl_qpu_value *value) { return &s->states[value->number]; }

static bool always_has_register(const spiller *s, const pcl_qpu_value *value) {
  return state_of(s, value)->is_resident || state_of(s, value)->is_pinned;
}

static void store(spiller *s, pcl_qpu_value *value) {
  state *own = state_of(s, value);
  if (own->slot.exists || s->recipes[value->number].exists) return;
  own->slot = pcl_qpu_new_slot(s->function, s->site.block->runs_once);
  pcl_qpu_store_slot(&s->site, own->slot, own->copy);
}

static void unload(spiller *s, int index) {
  state_of(s, s->loaded.items[index])->copy = NULL;
  s->loaded.items[index] = s->loaded.items[--s->loaded.count];
}

// Leaves `room` registers free, without touching what is used before position `end`.
static void make_room(spiller *s, int position, int end, int room) {
  for (int i = s->loaded.count; i--;) {
    if (state_of(s, s->loaded.items[i])->next_use == NEVER) unload(s, i);
  }
  while (s->residents[position] + s->loaded.count + room > REGISTERS_WITH_SPILLS) {
    int victim = PCL_QPU_NONE;
    int64_t best = -1;
    for (int i = 0; i < s->loaded.count; i++) {
      const state *own = state_of(s, s->loaded.items[i]);
      const int cheapness = s->recipes[s->loaded.items[i]->number].exists || own->slot.is_fixed ? 16
                            : own->slot.exists                                                  ? 2
                                                                                                : 1;
      const int64_t merit = (int64_t)(own->next_use - end + 1) * cheapness;
      if (own->next_use >= end && merit > best) best = merit, victim = i;
    }
    if (victim == PCL_QPU_NONE) pcl_job_fail(s->job, "internal: no register can be freed");
    store(s, s->loaded.items[victim]);
    unload(s, victim);
  }
}

static void note_loaded(spiller *s, pcl_qpu_value *value, pcl_qpu_value *copy) {
  state_of(s, value)->copy = copy;
  PCL_APPEND(s->job, s->loaded, value);
}

static void reload(spiller *s, pcl_qpu_value *value) {
  note_loaded(s, value,
              s->recipes[value->number].exists ? pcl_qpu_follow_recipe(s->function, s->site.block, s->recipes, value)
                                               : pcl_qpu_load_slot(&s->site, state_of(s, value)->slot));
}

static pcl_qpu_value *in_register(spiller *s, pcl_qpu_value *value, int position, int end) {
  if (always_has_register(s, value)) return value;
  state *own = state_of(s, value);
  if (own->copy) return own->copy;
  make_room(s, position, end, 1);
  reload(s, value);
  return own->copy;
}

static void note_definition(spiller *s, pcl_qpu_value *value, pcl_qpu_value *copy) {
  if (always_has_register(s, value)) return;
  note_loaded(s, value, copy);
  if (value->global != PCL_QPU_NONE && state_of(s, value)->slot.exists)
    pcl_qpu_store_slot(&s->site, state_of(s, value)->slot, copy);
}

// The ops [first, end) are glued together. Only the last can have a result.
static void spill_around(spiller *s, int first, int end) {
  pcl_qpu_op *last = s->ops.items[end - 1];
  if (last->kind == PCL_QPU_LOAD && !always_has_register(s, last->result)) {
    state_of(s, last->result)->next_use = s->next_uses[first][PCL_QPU_INPUTS];
    return;
  }
  for (int position = first; position < end; position++) {
    PCL_EACH_INPUT(input, s->ops.items[position]) in_register(s, *input, first, end);
  }
  make_room(s, first, end, last->result != NULL);
  for (int position = first; position < end; position++) {
    pcl_qpu_op *op = s->ops.items[position];
    PCL_EACH_INPUT(input, op) {
      state_of(s, *input)->next_use = s->next_uses[position][input - op->inputs];
      if (!always_has_register(s, *input)) *input = state_of(s, *input)->copy;
    }
    PCL_APPEND(s->job, s->site.block->ops, op);
  }
  if (pcl_qpu_is_at(last, PCL_VC4_MUTEX)) s->site.holds_mutex = last->kind == PCL_QPU_READ;
  if (!last->result) return;
  state_of(s, last->result)->next_use = s->next_uses[end - 1][PCL_QPU_INPUTS];
  note_definition(s, last->result, last->result);
}

static void find_next_uses(spiller *s, const pcl_qpu_block *block, int first) {
  s->next_uses = pcl_job_allocate(s->job, (size_t)s->ops.count, sizeof *s->next_uses);
  PCL_EACH_IN(value, s->ranges.values) state_of(s, *value)->next_use = NEVER;
  PCL_EACH_IN(copy, block->copies) state_of(s, copy->from)->next_use = s->ops.count;
  for (int position = s->ops.count; position-- > first;) {
    pcl_qpu_op *op = s->ops.items[position];
    if (op->result) s->next_uses[position][PCL_QPU_INPUTS] = state_of(s, op->result)->next_use;
    PCL_EACH_INPUT(input, op) s->next_uses[position][input - op->inputs] = state_of(s, *input)->next_use;
    PCL_EACH_INPUT(input, op) state_of(s, *input)->next_use = position;
  }
}

static void count_residents(spiller *s, const pcl_qpu_block *block) {
  pcl_qpu_ranges residents = {s->ranges.start, s->ranges.end, {0}};
  PCL_EACH_IN(value, s->ranges.values) {
    if (state_of(s, *value)->is_resident) PCL_APPEND(s->job, residents.values, *value);
  }
  s->residents = pcl_qpu_find_pressure(s->job, block, &residents, NULL);
}

// One that is not resident is passed through a slot, and copied from there before that can be stored again.
static void receive_phis(spiller *s, pcl_qpu_block *block) {
  const pcl_qpu_values phis = block->phis;
  block->phis.count = 0;
  PCL_EACH_IN(phi, phis) {
    if (state_of(s, *phi)->is_resident) {
      block->phis.items[block->phis.count++] = *phi;
      continue;
    }
    make_room(s, 0, 0, 1);
    note_definition(s, *phi, pcl_qpu_load_slot(&s->site, state_of(s, *phi)->incoming));
  }
}

// The successor has a register for each resident phi, so there is room for their sources once the rest are stored.
static void send_copies(spiller *s, pcl_qpu_block *block) {
  const int end = s->ops.count;
  int count = 0;
  PCL_EACH_IN(copy, block->copies) {
    if (state_of(s, copy->phi)->is_resident) continue;
    pcl_qpu_value *from = copy->from->is_immediate ? copy->from : in_register(s, copy->from, end, end);
    pcl_qpu_store_slot(&s->site, state_of(s, copy->phi)->incoming, from);
  }
  PCL_EACH_IN(copy, block->copies) {
    if (!state_of(s, copy->phi)->is_resident) continue;
    state *own = state_of(s, copy->from);
    if (!copy->from->is_constant && !always_has_register(s, copy->from)) {
      if (!own->copy) reload(s, copy->from);
      copy->from = own->copy;
    }
    block->copies.items[count++] = *copy;
  }
  block->copies.count = count;
}

// Nothing can be spilled until the values are there that spill code needs.
static int count_prologue(const spiller *s, const pcl_qpu_block *block) {
  int count = 0;
  for (int i = 0; i < PCL_QPU_SPILL_VALUES; i++) {
    const pcl_qpu_value *value = s->function->spill_values[i];
    if (value->block == block && s->ranges.start[value->number] >= count) count = s->ranges.start[value->number] + 1;
  }
  return count;
}

static void spill_block(spiller *s, pcl_qpu_block *block) {
  pcl_qpu_block *blocks = s->function->blocks.items;
  s->site = (pcl_qpu_site){s->function, block, s->holds_mutex[block - blocks]};
  s->ops = block->ops;
  pcl_qpu_find_ranges(s->function, block, &s->ranges);
  count_residents(s, block);
  const int prologue = count_prologue(s, block);
  find_next_uses(s, block, prologue);
  block->ops = (pcl_qpu_ops){0};
  for (int position = 0; position < prologue; position++) PCL_APPEND(s->job, block->ops, s->ops.items[position]);
  for (pcl_qpu_op **op = s->ops.items; op < s->ops.items + prologue; op++) {
    if ((*op)->result) note_definition(s, (*op)->result, (*op)->result);
  }
  receive_phis(s, block);
  for (int first = prologue, end = first + 1; first < s->ops.count; first = end++) {
    while (end < s->ops.count && s->ops.items[end]->is_glued) end++;
    spill_around(s, first, end);
  }
  send_copies(s, block);
  while (s->loaded.count) unload(s, 0);
  for (int i = 0; i < 2 && block->successors[i]; i++)
    s->holds_mutex[block->successors[i] - blocks] = s->site.holds_mutex;
}

static bool fits_already(pcl_qpu_function *function, pcl_qpu_ranges *ranges) {
  PCL_EACH_IN(block, function->blocks) {
    pcl_qpu_find_ranges(function, block, ranges);
    const int *pressure = pcl_qpu_find_pressure(function->job, block, ranges, NULL);
    for (int position = 0; position <= block->ops.count; position++) {
      if (pressure[position] > REGISTERS) return false;
    }
  }
  return true;
}

static bool leaves_its_block(const pcl_qpu_value *value) {
  for (int i = 0; i < 2 && value->block->successors[i]; i++) {
    if (pcl_qpu_is_in(value->block->successors[i]->live_in, value)) return true;
  }
  return false;
}

static double estimate_time(const pcl_qpu_function *function) {
  double time = 0;
  PCL_EACH_IN(block, function->blocks) {
    PCL_EACH_IN(op, block->ops)
    time +=
        block->frequency * ((*op)->kind == PCL_QPU_READ && pcl_qpu_is_at(*op, PCL_VC4_DMA) ? PCL_QPU_TRANSFER_COST : 1);
  }
  return time;
}

void pcl_qpu_spill(pcl_qpu_function *function) {
  spiller s = {.function = function, .job = function->job};
  pcl_qpu_find_liveness(function);
  if (fits_already(function, &s.ranges)) return;
  s.states = PCL_NEW(s.job, state, (size_t)function->value_count);
  s.holds_mutex = PCL_NEW(s.job, bool, (size_t)function->blocks.count);
  for (int i = 0; i < PCL_QPU_SPILL_VALUES; i++) state_of(&s, function->spill_values[i])->is_pinned = true;
  s.recipes = pcl_qpu_find_recipes(function);
  const bool *is_resident = pcl_qpu_choose_residents(function, s.recipes, REGISTERS_WITH_SPILLS);
  PCL_EACH_IN(value, function->globals) {
    state *own = state_of(&s, *value);
    own->is_resident = is_resident[(*value)->global];
    if (always_has_register(&s, *value) || s.recipes[(*value)->number].exists) continue;
    if (leaves_its_block(*value)) own->slot = pcl_qpu_new_slot(function, (*value)->block->runs_once);
    if (!(*value)->definition) own->incoming = pcl_qpu_new_slot(function, false);
  }
  const double before = estimate_time(function);
  PCL_EACH_IN(block, function->blocks) spill_block(&s, block);
  function->spill_share = 1 - (before / estimate_time(function));
}
