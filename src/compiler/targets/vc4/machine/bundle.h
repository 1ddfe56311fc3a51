// Fits ops, whose operands have their places, into one instruction.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_BUNDLE_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_BUNDLE_H_

#include "src/base/vc4/hazards.h"
#include "src/compiler/targets/vc4/machine/function.h"

// A register, an accumulator or an immediate, as one number.
enum {
  PCL_QPU_FIRST_ACCUMULATOR = PCL_QPU_REGISTERS,
  PCL_QPU_FIRST_IMMEDIATE = PCL_QPU_FIRST_ACCUMULATOR + PCL_VC4_ACCUMULATORS
};
enum { PCL_QPU_GENERAL_ACCUMULATORS = PCL_VC4_R4 };

static inline int pcl_qpu_place_of_immediate(uint32_t bits) {
  return PCL_QPU_FIRST_IMMEDIATE + pcl_vc4_find_small_immediate(bits);
}

// The file whose one read it takes, or PCL_QPU_NONE.
static inline int pcl_qpu_file_of(int place) {
  if (place < 0) return PCL_QPU_NONE;
  return place < PCL_QPU_REGISTERS         ? place / PCL_VC4_REGISTERS
         : place < PCL_QPU_FIRST_IMMEDIATE ? PCL_QPU_NONE
                                           : PCL_VC4_FILE_B;
}

// Its places are PCL_QPU_NONE where it has none.
typedef struct pcl_qpu_placed_op {
  const pcl_qpu_op *op;
  int sources[2], target;
} pcl_qpu_placed_op;

pcl_qpu_placed_op pcl_qpu_placed_move(int from, int to);

enum { PCL_QPU_MOST_IN_BUNDLE = 3 };

// All zeros is empty, and follows nothing.
typedef struct pcl_qpu_bundle {
  pcl_vc4_pipeline pipeline;  // before it
  pcl_qpu_placed_op ops[PCL_QPU_MOST_IN_BUNDLE];
  int count;
  pcl_vc4_instruction instruction;
} pcl_qpu_bundle;

// Fails if the op does not fit, or if there would be a hazard.
bool pcl_qpu_add_to_bundle(pcl_qpu_bundle *bundle, pcl_qpu_placed_op op);

// Appends the instruction, which is a nop if the bundle is empty, and begins the next.
void pcl_qpu_close_bundle(pcl_job *job, pcl_qpu_bundle *bundle, pcl_qpu_code *code);

// What the end of the code forbids.
pcl_vc4_pipeline pcl_qpu_pipeline_after(const pcl_qpu_code *code);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_BUNDLE_H_
