// A kernel on vectors of 16 can run one work-item at a time, with an element in each lane.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_ELEMENT_LANES_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_ELEMENT_LANES_H_

#include "src/compiler/passes/unit.h"

// Whether the function has no vectors, or only such as the flattener takes for registers, if `allows_registers`.
bool pcl_qpu_can_flatten(pcl_job *job, LLVMValueRef function, bool allows_registers);

// Turns the loads and stores of whole vectors into those of lanes.
void pcl_qpu_access_elements_as_lanes(pcl_unit *unit, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_ELEMENT_LANES_H_
