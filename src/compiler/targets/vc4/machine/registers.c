#include "src/compiler/targets/vc4/machine/registers.h"

enum { MOST_MEMBERS_ASKED = 16, MOST_USES_ASKED = 32 };

pcl_qpu_registers pcl_qpu_open_registers(const pcl_qpu_function *function) {
  pcl_qpu_registers r = {.uses = pcl_job_allocate(function->job, (size_t)function->value_count, sizeof *r.uses)};
  PCL_EACH_IN(block, function->blocks) {
    PCL_EACH_IN(op, block->ops) {
      PCL_EACH_INPUT(input, *op)
      PCL_APPEND(function->job, r.uses[(*input)->number], (pcl_qpu_use){*op, block->frequency});
    }
  }
  return r;
}

int pcl_qpu_accumulator_of(const pcl_qpu_registers *r, const pcl_qpu_value *value) {
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) {
    if (r->accumulators[i] == value) return i;
  }
  return PCL_QPU_NONE;
}

int pcl_qpu_place_of(const pcl_qpu_registers *r, const pcl_qpu_value *value) {
  if (!value) return PCL_QPU_NONE;
  const int accumulator = pcl_qpu_accumulator_of(r, value);
  if (accumulator != PCL_QPU_NONE) return PCL_QPU_FIRST_ACCUMULATOR + accumulator;
  return value->is_immediate ? pcl_qpu_place_of_immediate(value->bits) : value->home;
}

static int expected_file(const pcl_qpu_value *value) {
  if (value->is_immediate) return PCL_VC4_FILE_B;
  return pcl_qpu_file_of(value->home < 0 && value->web ? value->web->home : value->home);
}

// An instruction reads each file once, so a value should not share one with the operands that it meets.
static void count_clashes(const pcl_qpu_registers *r, const pcl_qpu_value *value, double *clashes) {
  for (int i = 0; i < r->uses[value->number].count && i < MOST_USES_ASKED; i++) {
    const pcl_qpu_use use = r->uses[value->number].items[i];
    if (use.op->kind != PCL_QPU_COMPUTE || (use.op->inputs[0] == value) == (use.op->inputs[1] == value)) continue;
    const int file = expected_file(use.op->inputs[use.op->inputs[0] == value]);
    if (file != PCL_QPU_NONE) clashes[file] += use.frequency;
  }
}

// Of those that no web wants, if there is one.
static int pick(const pcl_qpu_registers *r, uint64_t available) {
  for (uint64_t rest = available; rest; rest &= rest - 1) {
    if (!r->wanted[__builtin_ctzll(rest)]) return __builtin_ctzll(rest);
  }
  return __builtin_ctzll(available);
}

int pcl_qpu_suggest_homes(const pcl_qpu_registers *r, const pcl_qpu_value *value, uint64_t available, int *out) {
  const pcl_qpu_web *web = value->web;
  if (web && web->home >= 0 && available >> web->home & 1) {
    out[0] = web->home;
    return 1;
  }
  double clashes[2] = {0};
  if (!web) count_clashes(r, value, clashes);
  for (int i = 0; web && i < web->members.count && i < MOST_MEMBERS_ASKED; i++)
    count_clashes(r, web->members.items[i], clashes);
  const uint64_t by_file[] = {available & UINT32_MAX, available & ~(uint64_t)UINT32_MAX};
  int best = clashes[0] == clashes[1] ? __builtin_popcountll(by_file[1]) > __builtin_popcountll(by_file[0])
                                      : clashes[1] < clashes[0];
  if (!by_file[best]) best = !best;
  if (!by_file[best]) return 0;
  out[0] = pick(r, by_file[best]);
  if (!by_file[!best] || clashes[!best] > clashes[best]) return 1;
  out[1] = pick(r, by_file[!best]);
  return 2;
}

void pcl_qpu_put(pcl_qpu_registers *r, pcl_qpu_value *value, int place) {
  if (place >= PCL_QPU_FIRST_ACCUMULATOR) {
    r->accumulators[place - PCL_QPU_FIRST_ACCUMULATOR] = value;
    return;
  }
  value->home = place;
  r->taken |= pcl_qpu_home_bit(value);
  pcl_qpu_web *web = value->web;
  if (!web) return;
  if (web->home < 0) r->wanted[web->home = place]++;
  if (!--web->homeless) r->wanted[web->home]--;
}

void pcl_qpu_release(pcl_qpu_registers *r, const pcl_qpu_value *value) {
  r->taken &= ~pcl_qpu_home_bit(value);
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) {
    if (r->accumulators[i] == value) r->accumulators[i] = NULL;
  }
}
