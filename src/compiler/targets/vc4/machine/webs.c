// A conditional op writes the register of the value that it keeps, and a phi is best in that of its sources.
#include "src/compiler/targets/vc4/machine/liveness.h"
#include "src/compiler/targets/vc4/machine/steps.h"

static bool is_needed(const pcl_qpu_op *op, const bool *is_used) {
  return !op->result || is_used[op->result->number] || op->is_in_order;
}

// Uses follow their definitions, but for those of copies.
static void remove_unused_ops(pcl_qpu_function *function) {
  bool *is_used = PCL_NEW(function->job, bool, (size_t)function->value_count);
  PCL_EACH_IN(block, function->blocks) { PCL_EACH_IN(copy, block->copies) is_used[copy->from->number] = true; }
  for (int i = function->blocks.count; i--;) {
    pcl_qpu_ops *ops = &function->blocks.items[i].ops;
    int first_kept = ops->count;
    for (int position = ops->count; position--;) {
      pcl_qpu_op *op = ops->items[position];
      if (!is_needed(op, is_used)) {
        position -= op->kind == PCL_QPU_RECEIVE;
        continue;
      }
      if (op->result && !is_used[op->result->number]) op->result = NULL;
      PCL_EACH_INPUT(input, op) is_used[(*input)->number] = true;
      ops->items[--first_kept] = op;
    }
    if (first_kept) *ops = (pcl_qpu_ops){ops->items + first_kept, ops->count - first_kept, ops->capacity - first_kept};
  }
}

static bool can_be_overwritten(const pcl_qpu_ranges *ranges, const pcl_qpu_value *value, int position) {
  return !value->is_immediate && ranges->end[value->number] == position &&
         (!value->definition || pcl_qpu_landing_of(value->definition) == PCL_QPU_NONE);
}

static void copy_kept_values(pcl_qpu_function *function, pcl_qpu_block *block, pcl_qpu_ranges *ranges) {
  pcl_qpu_find_ranges(function, block, ranges);
  const pcl_qpu_ops ops = block->ops;
  block->ops = (pcl_qpu_ops){0};
  for (int position = 0; position < ops.count; position++) {
    pcl_qpu_op *op = ops.items[position];
    pcl_qpu_value *kept = op->inputs[PCL_QPU_KEPT];
    if (kept && !can_be_overwritten(ranges, kept, position)) {
      if (op->kind == PCL_QPU_MOVE && can_be_overwritten(ranges, op->inputs[0], position)) {
        op->inputs[PCL_QPU_KEPT] = op->inputs[0];
        op->inputs[0] = kept;
        op->condition = pcl_qpu_opposite(op->condition);
      } else {
        op->inputs[PCL_QPU_KEPT] =
            pcl_qpu_define(function, block, (pcl_qpu_op){.kind = PCL_QPU_MOVE, .inputs = {kept}});
      }
    }
    PCL_APPEND(function->job, block->ops, op);
  }
}

static pcl_qpu_web *web_of(pcl_job *job, pcl_qpu_value *value) {
  if (value->web) return value->web;
  value->web = PCL_NEW(job, pcl_qpu_web, 1);
  *value->web = (pcl_qpu_web){.home = PCL_QPU_NONE, .homeless = 1, .is_global = value->global != PCL_QPU_NONE};
  PCL_APPEND(job, value->web->members, value);
  return value->web;
}

static void join(pcl_job *job, pcl_qpu_value *a, pcl_qpu_value *b) {
  pcl_qpu_web *larger = web_of(job, a), *smaller = web_of(job, b);
  if (larger == smaller) return;
  if (larger->members.count < smaller->members.count) larger = b->web, smaller = a->web;
  PCL_EACH_IN(member, smaller->members) {
    (*member)->web = larger;
    PCL_APPEND(job, larger->members, *member);
  }
  larger->homeless += smaller->homeless;
  larger->is_global |= smaller->is_global;
}

// A source that lives on beside the phi, or beside the phi's web, cannot share its register.
static bool may_share(pcl_job *job, const pcl_qpu_copy *copy) {
  if (copy->from->is_constant) return false;
  PCL_EACH_IN(member, web_of(job, copy->from)->members) {
    const bool is_sibling = !(*member)->definition && (*member)->block == copy->phi->block;
    if (is_sibling || pcl_qpu_is_in(copy->phi->block->live_in, *member)) return false;
  }
  return true;
}

void pcl_qpu_prepare_allocation(pcl_qpu_function *function) {
  remove_unused_ops(function);
  pcl_qpu_find_liveness(function);
  pcl_qpu_ranges ranges = {0};
  PCL_EACH_IN(block, function->blocks) {
    copy_kept_values(function, block, &ranges);
    PCL_EACH_IN(op, block->ops) {
      if ((*op)->inputs[PCL_QPU_KEPT]) join(function->job, (*op)->result, (*op)->inputs[PCL_QPU_KEPT]);
    }
  }
  for (int is_cold = 0; is_cold < 2; is_cold++) {
    for (int i = function->blocks.count - 1; function->blocks.items && i >= 0; i--) {
      const pcl_qpu_block *block = &function->blocks.items[i];
      PCL_EACH_IN(copy, block->copies) {
        if (block->is_cold == is_cold && may_share(function->job, copy)) join(function->job, copy->phi, copy->from);
      }
    }
  }
}
