// Which of the values that cross between blocks keep a register throughout.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_RESIDENTS_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_RESIDENTS_H_

#include "src/compiler/targets/vc4/machine/recipes.h"

// Returns a flag for each global value. Of the `registers`, enough are left for each block's own work.
bool *pcl_qpu_choose_residents(pcl_qpu_function *function, const pcl_qpu_recipe *recipes, int registers);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_RESIDENTS_H_
