#include "src/compiler/targets/vc4/machine/recipes.h"

// A tree of this size never has more than three values live.
enum { MAX_COST = 9, RECEIPT_COST = 2 };

static pcl_qpu_recipe make_recipe(const pcl_qpu_recipe *recipes, pcl_qpu_op op, int cost) {
  if (op.is_in_order || op.condition != PCL_VC4_ALWAYS || op.kind == PCL_QPU_ROTATION) return (pcl_qpu_recipe){0};
  PCL_EACH_INPUT(input, &op) {
    if (!recipes[(*input)->number].exists) return (pcl_qpu_recipe){0};
    if (input == op.inputs || *input != op.inputs[0]) cost += recipes[(*input)->number].cost;
  }
  return (pcl_qpu_recipe){cost <= MAX_COST, cost, op};
}

pcl_qpu_recipe *pcl_qpu_find_recipes(const pcl_qpu_function *function) {
  pcl_qpu_recipe *recipes = PCL_NEW(function->job, pcl_qpu_recipe, (size_t)function->value_count);
  for (int i = 0; i < PCL_QPU_SPILL_VALUES; i++) recipes[function->spill_values[i]->number].exists = true;
  PCL_EACH_IN(block, function->blocks) {
    PCL_EACH_IN(copy, block->copies) {
      if (copy->from->is_constant) recipes[copy->from->number] = (pcl_qpu_recipe){.exists = true, .cost = 1};
    }
    PCL_EACH_IN(at, block->ops) {
      const pcl_qpu_op *op = *at;
      if (!op->result || recipes[op->result->number].exists) continue;
      if (op->kind == PCL_QPU_RECEIVE) {
        recipes[op->result->number] = make_recipe(recipes, *at[-1], 1 + RECEIPT_COST);
      } else if (pcl_qpu_landing_of(op) == PCL_QPU_NONE) {
        recipes[op->result->number] = make_recipe(recipes, *op, 1);
      }
    }
  }
  return recipes;
}

static int cost_of(const pcl_qpu_recipe *recipes, const pcl_qpu_value *value) {
  return !value || value->is_immediate ? 0 : recipes[value->number].cost;
}

pcl_qpu_value *pcl_qpu_follow_recipe(pcl_qpu_function *function, pcl_qpu_block *block, const pcl_qpu_recipe *recipes,
                                     pcl_qpu_value *value) {
  if (!cost_of(recipes, value)) return value;
  if (value->is_constant) return pcl_qpu_load_constant(function, block, value->bits);
  pcl_qpu_op op = recipes[value->number].op;
  const bool has_one_input = op.inputs[0] == op.inputs[1];
  const int first = cost_of(recipes, op.inputs[1]) > cost_of(recipes, op.inputs[0]);
  op.inputs[first] = pcl_qpu_follow_recipe(function, block, recipes, op.inputs[first]);
  op.inputs[!first] =
      has_one_input ? op.inputs[first] : pcl_qpu_follow_recipe(function, block, recipes, op.inputs[!first]);
  if (!pcl_qpu_is_at(&op, PCL_VC4_TMU0)) return pcl_qpu_define(function, block, op);
  pcl_qpu_append(function, block, op);
  return pcl_qpu_define(function, block, (pcl_qpu_op){.kind = PCL_QPU_RECEIVE});
}
