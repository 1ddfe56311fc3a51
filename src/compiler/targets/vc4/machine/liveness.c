#include "src/compiler/targets/vc4/machine/liveness.h"

static void add(uint64_t *set, const pcl_qpu_value *value) {
  set[value->global / 64] |= UINT64_C(1) << (unsigned)value->global % 64;
}

static void make_global(pcl_qpu_function *function, pcl_qpu_value *value) {
  if (value->global != PCL_QPU_NONE) return;
  value->global = function->globals.count;
  PCL_APPEND(function->job, function->globals, value);
}

static void mark_live_in(pcl_qpu_block *block, const pcl_qpu_value *value) {
  if (block == value->block || pcl_qpu_is_in(block->live_in, value)) return;
  add(block->live_in, value);
  PCL_EACH_IN(predecessor, block->predecessors) {
    add((*predecessor)->live_out, value);
    mark_live_in(*predecessor, value);
  }
}

static void find_globals(pcl_qpu_function *function) {
  PCL_EACH_IN(value, function->globals)(*value)->global = PCL_QPU_NONE;
  function->globals.count = 0;
  PCL_EACH_IN(block, function->blocks) {
    PCL_EACH_IN(phi, block->phis) make_global(function, *phi);
    PCL_EACH_IN(op, block->ops) {
      PCL_EACH_INPUT(input, *op) {
        if ((*input)->block != block) make_global(function, *input);
      }
    }
    PCL_EACH_IN(copy, block->copies) {
      if (!copy->from->is_constant) make_global(function, copy->from);
    }
  }
}

void pcl_qpu_find_liveness(pcl_qpu_function *function) {
  find_globals(function);
  const size_t words = pcl_divide_up((uint64_t)function->globals.count, 64);
  PCL_EACH_IN(block, function->blocks) {
    block->live_in = PCL_NEW(function->job, uint64_t, 2 * words);
    block->live_out = block->live_in + words;
  }
  PCL_EACH_IN(block, function->blocks) {
    PCL_EACH_IN(op, block->ops) { PCL_EACH_INPUT(input, *op) mark_live_in(block, *input); }
    PCL_EACH_IN(copy, block->copies) {
      if (copy->from->is_constant) continue;
      add(block->live_out, copy->from);
      mark_live_in(block, copy->from);
    }
  }
}

void pcl_qpu_list_members(const pcl_qpu_function *function, const uint64_t *set, pcl_qpu_values *out) {
  out->count = 0;
  for (int first = 0; first < function->globals.count; first += 64) {
    for (uint64_t bits = set[first / 64]; bits; bits &= bits - 1)
      PCL_APPEND(function->job, *out, function->globals.items[first + __builtin_ctzll(bits)]);
  }
}

void pcl_qpu_find_ranges(const pcl_qpu_function *function, const pcl_qpu_block *block, pcl_qpu_ranges *ranges) {
  pcl_job *job = function->job;
  if (!ranges->start) {
    ranges->start = PCL_NEW(job, int, (size_t)function->value_count);
    ranges->end = PCL_NEW(job, int, (size_t)function->value_count);
  }
  pcl_qpu_list_members(function, block->live_in, &ranges->values);
  PCL_EACH_IN(phi, block->phis) PCL_APPEND(job, ranges->values, *phi);
  PCL_EACH_IN(value, ranges->values) ranges->start[(*value)->number] = ranges->end[(*value)->number] = -1;
  for (int position = 0; position < block->ops.count; position++) {
    pcl_qpu_op *op = block->ops.items[position];
    PCL_EACH_INPUT(input, op) ranges->end[(*input)->number] = position;
    if (!op->result) continue;
    PCL_APPEND(job, ranges->values, op->result);
    ranges->start[op->result->number] = ranges->end[op->result->number] = position;
  }
  PCL_EACH_IN(value, ranges->values) {
    if (pcl_qpu_is_in(block->live_out, *value)) ranges->end[(*value)->number] = block->ops.count;
  }
}

int *pcl_qpu_find_pressure(pcl_job *job, const pcl_qpu_block *block, const pcl_qpu_ranges *ranges,
                           bool (*counts)(const pcl_qpu_value *value)) {
  int *pressure = PCL_NEW(job, int, (size_t)block->ops.count + 2);
  PCL_EACH_IN(value, ranges->values) {
    if (counts && !counts(*value)) continue;
    pressure[ranges->start[(*value)->number] + 1]++;
    pressure[ranges->end[(*value)->number] + 1]--;
  }
  for (int position = 1; position <= block->ops.count; position++) pressure[position] += pressure[position - 1];
  return pressure;
}
