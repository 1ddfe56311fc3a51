#include "src/compiler/targets/vc4/machine/residents.h"

#include <stdlib.h>

#include "src/compiler/targets/vc4/lower/costs.h"
#include "src/compiler/targets/vc4/machine/liveness.h"

enum { MOST_FOR_LOCALS = 24, FOR_RELOADS = 6 };

typedef struct stretch {
  int block, start, end;
} stretch;

typedef struct candidate {
  pcl_qpu_value *value;
  int cost;  // of having it back
  double benefit;
  PCL_LIST_OF(stretch) stretches;  // in the blocks that it does not pass right through
} candidate;

typedef struct usage {
  int *partial;  // by position
  int peak, through;
} usage;

static bool is_local(const pcl_qpu_value *value) { return value->global == PCL_QPU_NONE; }

static int by_benefit(const void *a, const void *b) {
  const candidate *x = a, *y = b;
  return x->benefit == y->benefit ? x->value->number - y->value->number
                                  : (x->benefit < y->benefit) - (x->benefit > y->benefit);
}

static void note_use(candidate *candidates, const pcl_qpu_block *block, const pcl_qpu_value *value) {
  if (!is_local(value)) candidates[value->global].benefit += block->frequency * candidates[value->global].cost;
}

static bool passes_through(const pcl_qpu_block *block, const pcl_qpu_value *value) {
  return pcl_qpu_is_in(block->live_in, value) && pcl_qpu_is_in(block->live_out, value);
}

static usage survey_block(const pcl_qpu_function *function, int index, pcl_qpu_ranges *ranges, candidate *candidates) {
  const pcl_qpu_block *block = &function->blocks.items[index];
  pcl_qpu_find_ranges(function, block, ranges);
  usage u = {.partial = pcl_qpu_find_pressure(function->job, block, ranges, is_local)};
  for (int position = 0; position <= block->ops.count; position++) {
    u.partial[position] = (int)pcl_min((uint64_t)u.partial[position], MOST_FOR_LOCALS);
    if (u.partial[position] > u.peak) u.peak = u.partial[position];
  }
  PCL_EACH_IN(value, ranges->values) {
    if (is_local(*value) || passes_through(block, *value)) continue;
    const stretch own = {index, ranges->start[(*value)->number] + 1, ranges->end[(*value)->number] + 1};
    PCL_APPEND(function->job, candidates[(*value)->global].stretches, own);
  }
  PCL_EACH_IN(op, block->ops) { PCL_EACH_INPUT(input, *op) note_use(candidates, block, *input); }
  PCL_EACH_IN(copy, block->copies) {
    note_use(candidates, block, copy->phi);
    note_use(candidates, block, copy->from);
  }
  return u;
}

static bool has_room(const pcl_qpu_function *function, const usage *usages, const candidate *c, int limit) {
  for (int i = 0; i < function->blocks.count; i++) {
    if (usages[i].through + usages[i].peak >= limit && passes_through(&function->blocks.items[i], c->value))
      return false;
  }
  PCL_EACH_IN(s, c->stretches) {
    const usage *u = &usages[s->block];
    for (int position = s->start; u->through + u->peak >= limit && position < s->end; position++) {
      if (u->through + u->partial[position] >= limit) return false;
    }
  }
  return true;
}

static void admit(const pcl_qpu_function *function, usage *usages, const candidate *c) {
  for (int i = 0; i < function->blocks.count; i++)
    usages[i].through += passes_through(&function->blocks.items[i], c->value);
  PCL_EACH_IN(s, c->stretches) {
    usage *u = &usages[s->block];
    for (int position = s->start; position < s->end; position++) {
      if (++u->partial[position] > u->peak) u->peak = u->partial[position];
    }
  }
}

static candidate make_candidate(pcl_qpu_value *value, const pcl_qpu_recipe *recipes) {
  if (recipes[value->number].exists) return (candidate){value, recipes[value->number].cost, 0, {0}};
  const int cost = value->block->runs_once ? PCL_QPU_FETCH_COST : PCL_QPU_TRANSFER_COST;
  return (candidate){value, cost, value->block->frequency * PCL_QPU_TRANSFER_COST, {0}};
}

bool *pcl_qpu_choose_residents(pcl_qpu_function *function, const pcl_qpu_recipe *recipes, int registers) {
  const size_t count = (size_t)function->globals.count;
  candidate *candidates = PCL_NEW(function->job, candidate, count);
  for (size_t i = 0; i < count; i++) candidates[i] = make_candidate(function->globals.items[i], recipes);
  usage *usages = PCL_NEW(function->job, usage, (size_t)function->blocks.count);
  pcl_qpu_ranges ranges = {0};
  for (int i = 0; i < function->blocks.count; i++) usages[i] = survey_block(function, i, &ranges, candidates);
  qsort(candidates, count, sizeof *candidates, by_benefit);
  bool *is_resident = PCL_NEW(function->job, bool, count);
  for (const candidate *c = candidates; c < candidates + count; c++) {
    is_resident[c->value->global] = c->cost && has_room(function, usages, c, registers - FOR_RELOADS);
    if (is_resident[c->value->global]) admit(function, usages, c);
  }
  return is_resident;
}
