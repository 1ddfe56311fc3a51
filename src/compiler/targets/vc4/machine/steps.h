// The steps from lowered IR to an image, in order.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_STEPS_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_STEPS_H_

#include "src/compiler/targets/vc4/lower/image.h"
#include "src/compiler/targets/vc4/machine/function.h"

pcl_qpu_function *pcl_qpu_select(pcl_job *job, LLVMValueRef lowered);

// Afterwards the values that are live at once fit the register files, if the ops keep their order.
void pcl_qpu_spill(pcl_qpu_function *function);

// Makes each conditional op the last user of the value that it keeps, and finds the webs.
void pcl_qpu_prepare_allocation(pcl_qpu_function *function);

// Gives each block its code, but for its branch.
void pcl_qpu_schedule(pcl_qpu_function *function);

// Appends the blocks with their branches to the image, and makes its start jump there.
void pcl_qpu_lay_out(pcl_qpu_function *function, pcl_qpu_image *image);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_STEPS_H_
