// Values that are cheaper to compute again than to spill: those made of constants, the lane's number, the launch block
// and the function's spill values.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_RECIPES_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_RECIPES_H_

#include "src/compiler/targets/vc4/machine/function.h"

typedef struct pcl_qpu_recipe {
  bool exists;
  int cost;       // in ops; 0 for a value that always has a register
  pcl_qpu_op op;  // for what a TMU gives, the request
} pcl_qpu_recipe;

// That following a recipe needs, besides one for its result.
enum { PCL_QPU_RECIPE_REGISTERS = 2 };

// By a value's number.
pcl_qpu_recipe *pcl_qpu_find_recipes(const pcl_qpu_function *function);

// Appends ops that give the same as `value`.
pcl_qpu_value *pcl_qpu_follow_recipe(pcl_qpu_function *function, pcl_qpu_block *block, const pcl_qpu_recipe *recipes,
                                     pcl_qpu_value *value);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_RECIPES_H_
