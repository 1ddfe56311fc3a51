// A bound on a work-item's work that holds whatever its data.
#ifndef PCL_COMPILER_VECTORIZE_MOST_STEPS_H_
#define PCL_COMPILER_VECTORIZE_MOST_STEPS_H_

#include "src/compiler/passes/unit.h"

// See pcl_code.most_steps.
uint32_t pcl_most_steps(const pcl_unit *unit);

#endif  // PCL_COMPILER_VECTORIZE_MOST_STEPS_H_
